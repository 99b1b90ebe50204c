import type { Item } from '../api/client';
import { useRead, useWholeList } from '../api/hooks';

export function isEligible({ rights, features }: Item<'channel_list'>): boolean {
  return rights.includes('apikeys:create') && features.includes('feature:mcp_server');
}

/** Whether the person gets the AI & MCP page: in full, locked for as long as an app is still connected, or not at all. */
export function useAiAccess(): 'full' | 'locked' | 'none' | undefined {
  const channels = useWholeList('channel_list', {}).data;
  const connections = useRead('connection_list', { limit: 1 }).data?.items;
  if (channels?.some(isEligible)) return 'full';
  if (!channels || !connections) return undefined;
  return connections.length > 0 ? 'locked' : 'none';
}
