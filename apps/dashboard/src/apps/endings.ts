import type { Item } from '../api/client';

export const ENDINGS: Record<NonNullable<Item<'connection_list'>['ending']>, string> = {
  disconnected: 'You disconnected it.',
  app_signed_out: 'The app signed out.',
  code_reused: 'Its sign-in code was used twice, which can mean that someone copied it.',
  token_reused: 'An old token was used again, which can mean that someone copied it.',
  replaced: 'A new consent replaced it.',
  password_reset: 'Your password was reset.',
  disowned: 'You said that it was not you.',
  app_blocked: 'An admin blocked the app.',
  person_disabled: 'Your account was disabled.',
  account_deleted: 'Its account was deleted.',
  expired: 'Its time ran out.',
  lapsed: 'It went unused for too long.',
  abandoned: 'The app never finished signing in.',
};
