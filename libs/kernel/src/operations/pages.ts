/** The dashboard pages that the server links to. */
export const pages = {
  home: '/dashboard',
  connectedApps: '/dashboard/settings/ai',
  channel: (id: string): string => `/dashboard/channel?id=${encodeURIComponent(id)}`,
  consent: (request: string): string => `/consent?request=${encodeURIComponent(request)}`,
  setup: (token: string): string => `/setup?token=${encodeURIComponent(token)}`,
} as const;
