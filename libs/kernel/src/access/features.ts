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

/** The feature in which a right is used, where they share a name. */
export function featureFor(right: string): Feature | undefined {
  return ALL_FEATURES.find((feature) => feature === `feature:${right.split(':')[0] ?? ''}`);
}
