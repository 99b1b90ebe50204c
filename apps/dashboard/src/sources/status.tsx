import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';

type SourceSummary = Item<'source_list'>;

export const STATUSES: Record<SourceSummary['status'], { label: string; fix?: string }> = {
  ok: { label: 'Reachable' },
  unreachable: {
    label: 'Unreachable',
    fix: 'Check the address, and that the server is running and can be reached from where Stagedoor runs.',
  },
  needs_sign_in: {
    label: 'Needs sign-in',
    fix: 'Press Sign in if it uses OAuth, or give it a key under Credentials.',
  },
  refused: {
    label: 'Refused',
    fix: 'Check its credentials. If its address is private, have an admin add it.',
  },
  not_mcp: { label: 'Not MCP', fix: 'Check the address, which often ends in /mcp or /sse.' },
  timed_out: {
    label: 'Timed out',
    fix: 'Check that no firewall is in the way, and try again when it is less busy.',
  },
  over_limit: { label: 'Over a limit', fix: 'Have it offer less, or try again later.' },
};

export function SourceBadges({ source: { enabled, status, waiting } }: { source: SourceSummary }): ReactNode {
  return (
    <>
      {enabled ? <Badge color="teal">On</Badge> : <Badge color="gray">Off</Badge>}
      {status !== 'ok' && <Badge color="red">{STATUSES[status].label}</Badge>}
      {enabled && waiting > 0 && <Badge color="orange">{waiting} to accept</Badge>}
    </>
  );
}
