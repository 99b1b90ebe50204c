import { DAY, later, SECOND } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from '../node-type';

export const cooldown = nodeType({
  type: 'cooldown',
  title: 'Cooldown',
  summary: 'Lets one run through, and then answers no for a time.',
  settings: z.strictObject({
    seconds: z
      .int()
      .min(1)
      .max((30 * DAY) / SECOND),
    per: z.enum(['everyone', 'viewer']).default('everyone'),
  }),
  forks: true,
  async decide({ seconds, per }, { db, automation, node, variables: { platform, user }, at }) {
    const who = per === 'viewer' ? JSON.stringify([platform, user]) : '';
    const passed = await db.query<unknown[]>(
      `INSERT INTO cooldowns VALUES ($1, $2, $3, $4)
       ON CONFLICT (automation, node, who) DO UPDATE SET until = $4 WHERE cooldowns.until <= $5 RETURNING until`,
      [automation, node, who, later(at, seconds * SECOND), at],
    );
    return passed.length > 0
      ? { detail: 'It was ready.' }
      : { detail: 'It is still cooling down.', answer: 'no' };
  },
});
