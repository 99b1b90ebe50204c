import { digestOf } from '@stagedoor/gate';
import { fold } from '@stagedoor/kernel';
import { z } from 'zod';
import { ItemRow } from '../../memory/memory.tables';
import { nodeType, type Result, type Scene } from '../node-type';
import { Amount, byChoice, Key, Line } from '../settings';

const MOST_ITEMS = 10_000;

const settings = byChoice(
  z.strictObject({
    name: Key.describe('Nodes with the same name share the list.'),
    action: z
      .enum(['add', 'pick', 'draw', 'remove', 'clear'])
      .describe(
        'add refuses a line that is there already. pick takes the one with a number or, if that is empty, any. draw takes any, and removes it.',
      ),
    text: Line.min(1).optional().describe('The line to add.'),
    number: Amount.optional().describe('The line to pick or remove.'),
  }),
  'action',
  { add: ['text'], pick: [], draw: [], remove: ['number'], clear: [] },
  { pick: ['number'] },
);

type Settings = z.output<typeof settings>;

const no = (detail: string): Result => ({ detail, answer: 'no' });

async function add({ name, text = '' }: Settings, { db, scope, reads }: Scene): Promise<Result> {
  const digest = digestOf(text.normalize('NFC').trim().toLowerCase());
  if (fold(text) === '') return no('There was nothing to add.');
  if (await db.existsBy(ItemRow, { scope, name, digest })) return no('That is in the list already.');
  if ((await db.countBy(ItemRow, { scope, name })) >= MOST_ITEMS)
    return no(`The list is full, at ${MOST_ITEMS} lines.`);
  const number = ((await db.maximum(ItemRow, 'number', { scope, name })) ?? 0) + 1;
  await db.insert(ItemRow, { scope, name, number, text, digest, reads: [...reads] });
  return { detail: `Line ${number} was added.`, gives: { text, number } };
}

async function take({ name, action, number = '' }: Settings, { db, scope, demand }: Scene): Promise<Result> {
  const asked = String(number).trim().replace(/^#/, '');
  const any = asked === '' && action !== 'remove';
  if (!any && !/^\d{1,9}$/.test(asked)) return no('That is not the number of a line.');
  const where = { scope, name, ...(!any && { number: Number(asked) }) };
  const item = await db
    .createQueryBuilder(ItemRow, 'item')
    .where(where)
    .orderBy('random()')
    .limit(1)
    .getOne();
  if (!item) return no(any ? 'The list is empty.' : 'The list has no such line.');
  demand(item.reads);
  if (action !== 'pick') await db.delete(ItemRow, { scope, name, number: item.number });
  return {
    detail: `Line ${item.number} was ${action === 'pick' ? 'picked' : 'taken out'}.`,
    gives: { text: item.text, number: item.number },
  };
}

async function clear({ name }: Settings, { db, scope }: Scene): Promise<Result> {
  await db.delete(ItemRow, { scope, name });
  return { detail: 'The list was emptied.' };
}

export const list = nodeType({
  type: 'list',
  title: 'List',
  summary:
    'Works on numbered lines that this automation keeps between runs. It answers no if there is nothing to add or to take.',
  settings,
  templates: { text: 'text', number: 'text' },
  gives: ['text', 'number', 'count'],
  forks: true,
  async decide(given, scene) {
    const { db, scope } = scene;
    await db.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [`stagedoor:list:${scope}`]);
    const result = await { add, clear, pick: take, draw: take, remove: take }[given.action](given, scene);
    return {
      ...result,
      gives: { ...result.gives, count: await db.countBy(ItemRow, { scope, name: given.name }) },
    };
  },
});
