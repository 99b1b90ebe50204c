import { SECOND, SlidingWindow } from '@stagedoor/kernel';
import { z } from 'zod';
import { LEVELS } from '../../chat/chat-log';
import { fold } from '../../chat/text';
import { templateWith } from '../template';
import { ruleKind } from './rule-kind';

const Word = z
  .string()
  .trim()
  .overwrite((word) => word.replace(/^!/, '').toLowerCase())
  .refine(
    (word) => /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,29}$/u.test(word),
    'must be one word of up to 30 letters and digits',
  );

const Cooldown = z.int().min(0).max(86_400);

const settings = z
  .strictObject({
    type: z.literal('command'),
    command: Word.describe('What viewers type after “!”.'),
    aliases: z.array(Word).max(10).default([]),
    text: templateWith('user', 'args', 'target'),
    level: z.enum(LEVELS).default('viewer').describe('The lowest level that may use it.'),
    cooldownSeconds: Cooldown.default(5).describe('For everyone on one platform.'),
    viewerCooldownSeconds: Cooldown.default(0).describe('For each viewer.'),
  })
  .describe(
    'Answers “!command” where it was typed. {{target}} is the first word after it, or else the viewer. Needs chat:send.',
  );

export function wordsOf({ command, aliases }: z.output<typeof settings>): string[] {
  return [command, ...aliases].map(fold);
}

export const chatCommand = ruleKind({
  settings,
  nameOf: ({ command }) => `!${command}`,
  rightsOf: () => ['chat:send'],
  behave(rule) {
    const calls = wordsOf(rule).map((word) => `!${word}`);
    const everyone = new SlidingWindow(1, rule.cooldownSeconds * SECOND);
    const each = new SlidingWindow(1, rule.viewerCooldownSeconds * SECOND);
    return {
      answers({ platform, viewer, name, level, text, foldedText, at }) {
        if (
          !calls.includes(foldedText.split(' ', 1)[0] ?? '') ||
          LEVELS.indexOf(level) < LEVELS.indexOf(rule.level)
        )
          return undefined;
        const who = `${platform} ${viewer}`;
        if (everyone.wait(platform, at) > 0 || each.wait(who, at) > 0) return undefined;
        everyone.use(platform, at);
        each.use(who, at);
        // Chat clients add an invisible word to a message that repeats.
        const [, ...args] = text.split(/\s+/).filter(fold);
        return [
          {
            say: rule.text,
            variables: { user: name, args: args.join(' '), target: args[0]?.replace(/^@/, '') ?? name },
          },
        ];
      },
    };
  },
});
