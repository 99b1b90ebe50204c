import { z } from 'zod';
import { nodeType } from '../node-type';
import { Amount, Key, numberIn } from '../settings';

export const counter = nodeType({
  type: 'counter',
  title: 'Counter',
  summary: 'Reads or changes a number that this automation keeps between runs. It starts at 0.',
  settings: z.strictObject({
    name: Key.describe('Nodes with the same name share the number.'),
    action: z.enum(['add', 'set', 'read']).default('add'),
    amount: Amount.default(1).describe('To add, or to set. It may be negative.'),
  }),
  templates: { amount: 'text' },
  gives: ['value'],
  async decide({ name, action, amount }, { db, scope }) {
    const [row] = await db.query<{ value: string }[]>(
      `INSERT INTO counters VALUES ($1, $2, $3)
       ON CONFLICT (scope, name) DO UPDATE SET value = $3 + CASE WHEN $4 THEN 0 ELSE counters.value END RETURNING value`,
      [scope, name, action === 'read' ? 0 : numberIn(amount, 'amount'), action === 'set'],
    );
    const value = Number(row?.value);
    return { detail: `${name} is ${value}.`, gives: { value } };
  },
});
