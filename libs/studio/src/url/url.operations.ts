import { command, query, type AnyOperation } from '@stagedoor/gate';
import { ChannelRef, Id, Nothing } from '@stagedoor/kernel';
import { z } from 'zod';
import { displayIn, type DisplayKind } from '../overlay/display';
import { contentOf, DISPLAY_KINDS } from '../overlay/overlay';
import { Painter, Picture } from '../page/painter';
import { needsToSee, SEEING_NOTE } from '../widget/widget';
import { UrlGiven, Urls } from './urls';

/** An overlay and a widget have the same operations for their URLs, each under its own name and right. */
function operationsFor(kind: DisplayKind): AnyOperation[] {
  const { name, editing: guard, reading } = kind;
  const one = name === 'overlay' ? 'an overlay' : 'a widget';
  const input = z.strictObject({ channel: ChannelRef, [name]: Id }) as unknown as z.ZodObject<
    Record<'channel' | typeof name, typeof Id>
  >;
  return [
    command({
      name: `${name}_url`,
      title: `Get the URL of ${one}`,
      summary: `Get the URL that shows ${one} in a browser source. It is a credential, and it is noted that you were given it. If there is none, one is made, which takes Write & change.`,
      input,
      output: UrlGiven,
      guard,
      guardNote: `${SEEING_NOTE} The write switch, if a URL has to be made.`,
      callers: ['person', 'app'],
      readOnly: true,
      handle: (given, context) => context.use(Urls).give(context, kind, given.channel, given[name]),
    }),
    command({
      name: `${name}_url_rotate`,
      title: `Rotate the URL of ${one}`,
      summary: 'Replace the URL by a new one. Pages that are open on the old one go blank.',
      input,
      output: UrlGiven,
      guard,
      guardNote: SEEING_NOTE,
      callers: ['person'],
      handle: (given, context) =>
        context.use(Urls).give(context, kind, given.channel, given[name], { anew: true }),
    }),
    command({
      name: `${name}_url_revoke`,
      title: `Revoke the URL of ${one}`,
      summary: 'Withdraw the URL, and make no other. Pages that are open on it go blank.',
      input,
      output: Nothing,
      guard,
      callers: ['person'],
      async handle(given, { work, use }) {
        await displayIn(work, kind.decider, given.channel, given[name]);
        await use(Urls).revoke(work, given[name]);
        return {};
      },
    }),
    query({
      name: `${name}_preview`,
      title: `Preview ${one}`,
      summary: `Get what ${one} shows at this moment, without the chat, events or music that you may not read.`,
      input,
      output: Picture,
      guard: reading,
      callers: ['person'],
      async handle(given, { work, use, holds }) {
        await displayIn(work, kind.decider, given.channel, given[name]);
        const content = await contentOf(work, name, given[name]);
        return use(Painter).paint(work, name, content, (widget) =>
          needsToSee(widget).every(({ right }) => holds(right)),
        );
      },
    }),
  ];
}

export const urlOperations = Object.values(DISPLAY_KINDS).flatMap(operationsFor);
