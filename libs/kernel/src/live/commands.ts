import { z } from 'zod';
import type { ChatMessage } from './chat-message';
import { fold } from './text';

export const CommandWord = z
  .string()
  .trim()
  .overwrite((word) => word.replace(/^!/, '').toLowerCase())
  .refine(
    (word) => /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,29}$/u.test(word),
    'must be one word of up to 30 letters and digits',
  );

/** Tells whether a message starts with one of some commands. */
export function commandFinder(words: readonly string[]): (foldedText: string) => boolean {
  const calls = words.map((word) => `!${fold(word)}`);
  return (foldedText) => calls.includes(foldedText.split(' ', 1)[0] ?? '');
}

/** What follows a command, and whom it names: its first word, or else the viewer. */
export function argumentsOf({ name, text }: Pick<ChatMessage, 'name' | 'text'>): {
  args: string;
  target: string;
} {
  // Chat clients add an invisible word to a message that repeats.
  const [, ...args] = text.split(/\s+/).filter(fold);
  return { args: args.join(' '), target: args[0]?.replace(/^@/, '') ?? name };
}
