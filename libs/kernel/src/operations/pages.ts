/** The dashboard pages that are linked to. */
export const pages = {
  home: '/dashboard',
  connectedApps: '/dashboard/settings/ai',
  connection: (id: string): string => `/dashboard/settings/ai/connection?id=${encodeURIComponent(id)}`,
  channel: (id: string): string => `/dashboard/channel?id=${encodeURIComponent(id)}`,
  consent: (request: string): string => `/consent?request=${encodeURIComponent(request)}`,
  setup: (token: string): string => `/setup?token=${encodeURIComponent(token)}`,
} as const;
