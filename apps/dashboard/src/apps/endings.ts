import type { Item } from '../api/client';

export const ENDINGS: Record<NonNullable<Item<'connection_list'>['ending']>, string> = {
  disconnected: 'You disconnected it.',
  app_signed_out: 'The app signed out.',
  code_reused: 'Its sign-in code was used twice, which can mean that someone copied it.',
  token_reused: 'An old token was used again, which can mean that someone copied it.',
  expired: 'Its time ran out.',
  lapsed: 'It went unused for too long.',
  abandoned: 'The app never finished signing in.',
};
