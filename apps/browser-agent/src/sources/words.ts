import { BUILT_INS } from '../built-in/built-ins';
import type { SourceSetting } from './settings';
import type { State, Status } from './source';

interface Words {
  readonly label: string;
  /** What to do, if something is wrong. */
  readonly fix?: string;
}

const WORDS: Record<State, Words> = {
  off: { label: 'Off' },
  connecting: { label: 'Checking' },
  connected: { label: 'Connected' },
  unreachable: {
    label: 'Not installed, or no endpoint',
    fix: 'Install the extension and switch it on at chrome://extensions, and compare the ID. An extension that is no MCP provider looks the same.',
  },
  'endpoint-off': {
    label: 'Endpoint off',
    fix: 'In that extension’s settings, switch on its agent access and approve this one.',
  },
  'not-authorized': {
    label: 'Not authorised',
    fix: 'Press Authorize, or add our ID to that extension’s allowed extensions.',
  },
  'approval-pending': {
    label: 'Approval pending',
    fix: 'Approve the request in that extension. It shows our ID, which is above.',
  },
  'not-ready': { label: 'Not ready', fix: 'Do as it says, and come back here.' },
  refused: { label: 'Refused', fix: 'Look for the cause in its settings.' },
  error: { label: 'Failed', fix: 'Reload or update that extension, and check again.' },
  'needs-sign-in': {
    label: 'Needs sign-in',
    fix: 'Press Sign in. If the server takes a key instead, add it again with that as a header.',
  },
  'needs-permission': {
    label: 'Needs Chrome’s permission',
    fix: 'Switch it off and on again, and allow what Chrome asks.',
  },
};

const OF_A_SERVER: Partial<Record<State, Words>> = {
  unreachable: { label: 'Unreachable', fix: 'Make sure that the server is running at this address.' },
  error: { label: 'Failed', fix: 'Make sure that this is its MCP address, and that the transport is right.' },
};

export function wordsFor({ kind }: SourceSetting, { state }: Status): Words {
  return (kind === 'remote' ? OF_A_SERVER[state] : undefined) ?? WORDS[state];
}

export function nameOf(setting: SourceSetting, status?: Status): string {
  if (setting.kind === 'remote') return setting.name;
  if (setting.kind === 'provider') return status?.name ?? `Extension ${setting.id.slice(0, 8)}`;
  return BUILT_INS[setting.key]?.title ?? 'Tools of open pages';
}
