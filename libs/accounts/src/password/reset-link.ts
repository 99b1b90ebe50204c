import type { Keyring } from '@stagedoor/gate';
import { HOUR, pages } from '@stagedoor/kernel';
import { TicketKind } from '../sign-in/tickets';

export const RESET_LIFE = HOUR;

export const resetTickets = new TicketKind<{ email: string; dropTwoFactor: boolean }>('reset', RESET_LIFE);

export function resetPage(keyring: Keyring, email: string, dropTwoFactor = false): string {
  return pages.reset(resetTickets.issue(keyring, { email, dropTwoFactor }));
}
