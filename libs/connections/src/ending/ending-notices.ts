import type { Message } from '@stagedoor/accounts';
import { pages } from '@stagedoor/kernel';
import { SECURITY_REASONS, type Ending } from '../connection/connection.events';

import type { Aftermath } from '../leftovers/leftovers';

const NAMES_SHOWN = 10;

const WHAT_HAPPENED: Record<Ending, (apps: string) => [title: string, cause: string]> = {
  disconnected: (apps) => [`${apps} was disconnected`, 'You disconnected it.'],
  replaced: (apps) => [`A connection to ${apps} was replaced`, 'You gave it a new consent.'],
  app_signed_out: (apps) => [`${apps} signed out`, 'The app ended its own connection.'],
  expired: (apps) => [
    `The connection to ${apps} has expired`,
    'Its time ran out. Connect it again to go on.',
  ],
  lapsed: (apps) => [
    `The connection to ${apps} has lapsed`,
    'It went unused for too long. Connect it again to go on.',
  ],
  abandoned: (apps) => [`${apps} never finished signing in`, 'Connect it again to go on.'],
  account_deleted: () => ['Your account was deleted', ''],
  code_reused: (apps) => [
    `${apps} was cut off`,
    'Its sign-in code was used twice, which can mean that someone copied it.',
  ],
  token_reused: (apps) => [
    `${apps} was cut off`,
    'An old token of its was used again, which can mean that someone copied it.',
  ],
  password_reset: () => ['Your password was reset', 'Every device was signed out.'],
  person_disabled: () => [
    'Your account was disabled',
    'An admin disabled it, and every device was signed out.',
  ],
  app_blocked: (apps) => [`${apps} was blocked`, 'An admin blocked this app for everyone.'],
  disowned: (apps) => [
    `${apps} was cut off`,
    'You said that you did not connect it, so your other devices were signed out too. Change your password next, and look over your ways of signing in.',
  ],
};

/** An ending that is no news is told only if it stopped something, or left a URL open. */
const NO_NEWS: readonly Ending[] = ['disconnected', 'replaced', 'abandoned'];

export function quoted(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => `“${name}”`);
  const more = names.length - shown.length;
  return new Intl.ListFormat('en').format(more > 0 ? [...shown, `${more} more`] : shown);
}

interface Ended extends Aftermath {
  readonly id: string;
  readonly appName: string;
}

/** The one notice for connections that ended together: what happened, and what was stopped. */
export function endingNotice(to: string, reason: Ending, ended: readonly Ended[]): Message | undefined {
  const stopped = ended.flatMap((one) => one.stopped);
  const [openUrls, closedUrls] = [
    ended.flatMap((one) => one.openUrls),
    ended.flatMap((one) => one.closedUrls),
  ];
  // Whoever disconnects an app has just been asked about its URLs.
  const unasked = openUrls.length > 0 && reason !== 'disconnected';
  if (stopped.length === 0 && !unasked && NO_NEWS.includes(reason)) return undefined;
  const apps = quoted([...new Set(ended.map(({ appName }) => appName))]);
  const [title, cause] = WHAT_HAPPENED[reason](apps);
  const [only, ...others] = ended;
  return {
    to,
    kind: SECURITY_REASONS.some((security) => security === reason)
      ? 'security_revocation'
      : 'connection_ended',
    title,
    text: [
      cause,
      ...(title.includes(apps) ? [] : [`Disconnected: ${apps}.`]),
      stopped.length > 0 ? `Switched off: ${quoted(stopped)}.` : 'Nothing had to be switched off.',
      ...(closedUrls.length > 0
        ? [`The URLs that it had for ${quoted(closedUrls)} no longer work. Put the new ones into OBS.`]
        : []),
      ...(openUrls.length > 0 ? [`It can still see ${quoted(openUrls)}, until you rotate their URLs.`] : []),
    ].join(' '),
    page: only && others.length === 0 ? pages.connection(only.id) : pages.connectedApps,
    connections: ended.map(({ id }) => id),
  };
}
