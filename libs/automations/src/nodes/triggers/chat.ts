import {
  argumentsOf,
  commandFinder,
  CommandWord,
  LEVELS,
  phraseFinder,
  Phrases,
  reaches,
  type ChatMessage,
  type Level,
  type Variables,
} from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from '../node-type';

const level = z.enum(LEVELS).default('viewer').describe('The lowest level of viewer that sets it off.');
const GIVES = ['user', 'message', 'level', 'platform', 'messageId'];

function hearing(
  finds: (foldedText: string) => boolean,
  lowest: Level,
  more?: (message: ChatMessage) => Variables,
): (message: ChatMessage) => Variables | undefined {
  return (message) => {
    const { id: messageId, name: user, text, foldedText, level, platform } = message;
    return reaches(level, lowest) && finds(foldedText)
      ? { user, message: text, level, platform, messageId, ...more?.(message) }
      : undefined;
  };
}

export const chatCommand = nodeType({
  type: 'chat_command',
  title: 'Chat command',
  summary:
    'Starts a run when a viewer types “!command”. {{args}} is what follows it, and {{target}} the first word of that, or else the viewer.',
  settings: z.strictObject({
    command: CommandWord.describe('What viewers type after “!”.'),
    aliases: z.array(CommandWord).max(10).default([]),
    level,
  }),
  right: 'chat:read',
  gives: [...GIVES, 'args', 'target'],
  trigger: {
    onChat: (settings) =>
      hearing(commandFinder([settings.command, ...settings.aliases]), settings.level, argumentsOf),
  },
});

export const keyword = nodeType({
  type: 'keyword',
  title: 'Keyword',
  summary: 'Starts a run when a message holds one of some words, whatever their case and accents.',
  settings: z.strictObject({ words: Phrases.max(100), level }),
  right: 'chat:read',
  gives: GIVES,
  trigger: { onChat: (settings) => hearing(phraseFinder(settings.words), settings.level) },
});
