export const FEATURES = {
  'feature:mcp_server': 'AI & MCP',
  'feature:connections': 'Platforms',
  'feature:chat': 'Chat',
  'feature:events': 'Events',
  'feature:music': 'Music',
  'feature:bot': 'Bot',
  'feature:automations': 'Automations',
  'feature:overlays': 'Overlays',
  'feature:widgets': 'Widgets',
  'feature:extensions': 'Extensions',
  'feature:sources': 'Sources',
} as const;

export type Feature = keyof typeof FEATURES;

export const ALL_FEATURES = Object.keys(FEATURES) as Feature[];
