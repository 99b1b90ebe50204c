import { Nothing, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType, type Place } from '../node-type';
import { Line } from '../settings';

const penalty = {
  viewer: Line.min(1)
    .optional()
    .describe('A name, such as {{target}}. By default, the viewer whose message started the run.'),
  reason: Line.min(1).optional(),
};

type Penalty = z.output<z.ZodObject<typeof penalty>>;

function messageOf({ variables: { messageId } }: Place): { message: string } {
  if (typeof messageId !== 'string') throw new Refusal('conflict', 'No chat message started this run.');
  return { message: messageId };
}

const penalising = {
  templates: { viewer: 'text', reason: 'text' },
  usesMessage: ({ viewer }: Penalty) => viewer === undefined,
} as const;

/** A name counts on the platform where the run began, so the practice chat gets nobody banned elsewhere. */
function inputOf({ viewer, reason, ...rest }: Penalty, place: Place): object {
  const who = viewer === undefined ? messageOf(place) : { viewer, platform: place.variables.platform };
  return { ...rest, ...who, reason: reason?.trim() ? reason.slice(0, 500).toWellFormed() : undefined };
}

export const chatDelete = nodeType({
  type: 'chat_delete',
  title: 'Delete message',
  summary: 'Deletes the message that started the run. IRC cannot.',
  settings: Nothing,
  right: 'chat:delete',
  usesMessage: () => true,
  action: {
    operation: () => 'chat_delete',
    input: (_, place) => messageOf(place),
    result: () => ({ detail: 'The message was deleted.' }),
  },
});

export const chatTimeout = nodeType({
  type: 'chat_timeout',
  title: 'Time out',
  summary: 'Keeps a viewer from writing for up to two weeks.',
  settings: z.strictObject({ seconds: z.int().min(1).max(1_209_600).default(60), ...penalty }),
  right: 'chat:timeout',
  ...penalising,
  action: {
    operation: () => 'chat_timeout',
    input: inputOf,
    result: () => ({ detail: 'The viewer was timed out.' }),
  },
});

export const chatBan = nodeType({
  type: 'chat_ban',
  title: 'Ban',
  summary: 'Bans a viewer until someone unbans them.',
  settings: z.strictObject(penalty),
  right: 'chat:ban',
  ...penalising,
  action: {
    operation: () => 'chat_ban',
    input: inputOf,
    result: () => ({ detail: 'The viewer was banned.' }),
  },
});
