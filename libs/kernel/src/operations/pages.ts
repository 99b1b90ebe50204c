function withQuery(path: string, query: Record<string, string | undefined>): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${encodeURIComponent(value)}`,
  );
  return pairs.length > 0 ? `${path}?${pairs.join('&')}` : path;
}

/** The dashboard pages that are linked to. */
export const pages = {
  home: '/dashboard',
  notices: '/dashboard/notices',
  approvals: '/dashboard/approvals',
  record: (filter: Record<string, string | undefined> = {}): string => withQuery('/dashboard/record', filter),
  account: '/dashboard/settings/account',
  connectedApps: '/dashboard/settings/ai',
  forgotPassword: '/reset',
  platformReturn: '/sign-in',
  twitchReturn: '/twitch',
  sourceReturn: '/source-sign-in',
  source: (channel: string, id: string): string => withQuery('/dashboard/channel/source', { channel, id }),
  automation: (channel: string, id?: string): string =>
    withQuery('/dashboard/channel/automation', { channel, id }),
  overlay: (channel: string, id: string): string => withQuery('/dashboard/channel/overlay', { channel, id }),
  admin: (tab?: string): string => withQuery('/dashboard/admin', { tab }),
  connection: (id: string): string => withQuery('/dashboard/settings/ai/connection', { id }),
  channel: (id: string, tab?: string): string => withQuery('/dashboard/channel', { id, tab }),
  consent: (request: string): string => withQuery('/consent', { request }),
  setup: (token: string): string => withQuery('/setup', { token }),
  join: (token?: string): string => withQuery('/join', { token }),
  reset: (token: string): string => withQuery('/reset', { token }),
  verify: (token: string): string => withQuery('/verify', { token }),
} as const;
