import { counted } from '../display/counted';

const DEEDS: Partial<Record<string, (amount: number) => string>> = {
  follow: () => 'followed',
  subscription: (months) => (months > 1 ? `subscribed for ${counted(months, 'month')}` : 'subscribed'),
  gift: (amount) => `gifted ${counted(amount, 'sub')}`,
  cheer: (amount) => `cheered ${counted(amount, 'bit')}`,
  raid: (amount) => `raided with ${counted(amount, 'viewer')}`,
};

/** What a viewer did, to follow their name. */
export function deedOf(type: string, amount: number | null): string | undefined {
  return DEEDS[type]?.(amount ?? 1);
}
