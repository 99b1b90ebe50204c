import {
  argumentsOf,
  commandFinder,
  CommandWord,
  fold,
  LEVELS,
  reaches,
  SECOND,
  SlidingWindow,
} from '@stagedoor/kernel';
import { z } from 'zod';
import { templateWith } from '../template';
import { ruleKind } from './rule-kind';

const Cooldown = z.int().min(0).max(86_400);

const settings = z
  .strictObject({
    type: z.literal('command'),
    command: CommandWord.describe('What viewers type after “!”.'),
    aliases: z.array(CommandWord).max(10).default([]),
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
    const isCalled = commandFinder(wordsOf(rule));
    const everyone = new SlidingWindow(1, rule.cooldownSeconds * SECOND);
    const each = new SlidingWindow(1, rule.viewerCooldownSeconds * SECOND);
    return {
      answers({ platform, viewer, name, level, text, foldedText, at }) {
        if (!isCalled(foldedText) || !reaches(level, rule.level)) return undefined;
        const who = `${platform} ${viewer}`;
        if (everyone.wait(platform, at) > 0 || each.wait(who, at) > 0) return undefined;
        everyone.use(platform, at);
        each.use(who, at);
        return [{ say: rule.text, variables: { user: name, ...argumentsOf({ name, text }) } }];
      },
    };
  },
});
