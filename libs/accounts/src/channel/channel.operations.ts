import { command } from '@stagedoor/gate';
import { newId } from '@stagedoor/journal';
import { ChannelRef, Id, Name, Nothing, pages, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { InvitationRow } from '../invitation/invitations';
import { Notifier } from '../notice/notifier';
import { personIn } from '../person/person';
import { Confirmations } from '../sign-in/confirmations';
import { transfer } from '../team/members';
import { tellOfRole } from '../team/tell-of-role';
import { channels, create, rename } from './channel';
import { ChannelDeleted } from './channel.events';
import { channelIn } from './seats';

const createChannel = command({
  name: 'channel_create',
  title: 'Create a channel',
  summary: 'Create a channel that you own, with all features on.',
  input: z.strictObject({ name: Name }),
  output: z.object({ id: z.string() }),
  guard: 'no-channel',
  callers: ['person'],
  async handle({ name }, { work, person }) {
    const id = newId();
    work.attribute({ channel: id });
    await work.change(channels, id, create(name, person));
    return { id };
  },
});

const renameChannel = command({
  name: 'channel_rename',
  title: 'Rename a channel',
  summary: 'Give a channel another name.',
  input: z.strictObject({ channel: ChannelRef, name: Name }),
  output: Nothing,
  guard: { permission: 'channel:edit', feature: null },
  callers: ['person'],
  async handle({ channel, name }, { work }) {
    await work.change(channels, channel, rename(name));
    return {};
  },
});

const transferChannel = command({
  name: 'channel_transfer',
  title: 'Transfer a channel',
  summary: 'Make another member the owner. You become an Administrator. Needs `identity_confirm`.',
  input: z.strictObject({ channel: ChannelRef, member: Id }),
  output: Nothing,
  guard: { permission: 'channel:own', feature: null },
  callers: ['person'],
  async handle({ channel, member }, { work, use, browser }) {
    await work.change(channels, channel, transfer(member));
    if ((await personIn(work, member)).status !== 'active')
      throw new Refusal('conflict', 'Their account is disabled.');
    await use(Confirmations).require(browser);
    await tellOfRole(use(Notifier), work, channel, member);
    return {};
  },
});

const deleteChannel = command({
  name: 'channel_delete',
  title: 'Delete a channel',
  summary: 'Delete a channel with all that is in it, for every member and app. Needs `identity_confirm`.',
  input: z.strictObject({ channel: ChannelRef }),
  output: Nothing,
  guard: { permission: 'channel:own', feature: null },
  callers: ['person'],
  async handle({ channel }, { work, use, browser, person }) {
    await use(Confirmations).require(browser);
    const { name, members } = await channelIn(work, channel);
    await work.change(channels, channel, () => [ChannelDeleted({})]);
    work.erase(channels, channel);
    work.write((db) => db.delete(InvitationRow, { channel }));
    const notice = {
      title: `“${name}” was deleted`,
      text: 'Its owner deleted it, with all that was in it.',
      page: pages.home,
    };
    for (const to of [...members.keys()].filter((member) => member !== person)) {
      await use(Notifier).tell(work, { to, kind: 'channel_changed', ...notice });
    }
    return {};
  },
});

export const channelOperations = [createChannel, renameChannel, transferChannel, deleteChannel];
