import { AppsPaused, AppsResumed, channels, Confirmations } from '@stagedoor/accounts';
import { command, type AnyOperation } from '@stagedoor/gate';
import { APPROVALS, ChannelRef, Id, Nothing } from '@stagedoor/kernel';
import { z } from 'zod';
import { ownConnection } from './authority';
import { connections } from './connection';
import { requireApproval, setPaused } from './connection.rules';

const MISSED = 'Nothing that was missed meanwhile is made up for.';

function pausingOne(name: string, title: string, summary: string, paused: boolean): AnyOperation {
  return command({
    name,
    title,
    summary,
    input: z.strictObject({ connection: Id }),
    output: Nothing,
    guard: 'no-channel',
    callers: ['person'],
    async handle({ connection }, { work }) {
      await ownConnection(work, connection);
      await work.change(connections, connection, setPaused(paused));
      return {};
    },
  });
}

function pausingAll(name: string, title: string, summary: string, paused: boolean): AnyOperation {
  return command({
    name,
    title,
    summary,
    input: z.strictObject({ channel: ChannelRef }),
    output: Nothing,
    guard: { permission: 'apps:manage', feature: null },
    callers: ['person'],
    async handle({ channel: id }, { work }) {
      await work.change(channels, id, (channel) =>
        channel?.appsPaused === paused ? [] : [(paused ? AppsPaused : AppsResumed)({})],
      );
      return {};
    },
  });
}

const setApproval = command({
  name: 'connection_set_approval',
  title: 'Ask me first',
  summary:
    'Say which of an app’s calls wait for your approval: none, the high-risk ones, or every write. Asking less of a high-risk connection needs `identity_confirm`.',
  input: z.strictObject({ connection: Id, approval: z.enum(APPROVALS) }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ connection, approval }, { work, use, browser }) {
    const before = await ownConnection(work, connection);
    await work.change(connections, connection, requireApproval(approval));
    if (before.highRisk && APPROVALS.indexOf(approval) < APPROVALS.indexOf(before.approval))
      await use(Confirmations).require(browser);
    return {};
  },
});

export const restraintOperations = [
  pausingOne(
    'connection_pause',
    'Pause an app',
    'Refuse a connection’s calls, and hold still what it left running, until you resume it.',
    true,
  ),
  pausingOne('connection_resume', 'Resume an app', `End a connection’s pause. ${MISSED}`, false),
  pausingAll(
    'channel_apps_pause',
    'Pause all apps',
    'Refuse every app’s calls in a channel, and hold still what apps left running there.',
    true,
  ),
  pausingAll(
    'channel_apps_resume',
    'Resume all apps',
    `End a channel’s pause. A connection that is paused by itself stays so. ${MISSED}`,
    false,
  ),
  setApproval,
];
