import { failure, messageOf } from '@stagedoor/mcp-link';
import { z } from 'zod';
import { allowances } from '../sources/settings';
import type { Offer } from '../sources/source';
import type { Call } from './transcript';

export type Decision = 'once' | 'always' | 'deny';

interface Circumstances {
  readonly offers: readonly Offer[];
  readonly signal: AbortSignal;
  readonly ask: () => Promise<Decision>;
  readonly onChange: (change: Partial<Call>) => Promise<void>;
}

/** What changes something waits for the user, unless they have allowed that tool for its source. */
export async function makeCall(call: Call, { offers, signal, ask, onChange }: Circumstances): Promise<void> {
  const offer = offers.find(({ name }) => name === call.name);
  const input = z.record(z.string(), z.unknown()).safeParse(call.input).data;
  if (!offer || !input)
    return onChange({
      state: 'failed',
      result: failure(offer ? 'The input is not a JSON object.' : 'There is no such tool at present.'),
    });

  const allowance = { scope: offer.scope, tool: offer.tool.name };
  const about = { from: offer.from, on: await offer.aimOf?.(input) };
  if (
    offer.changes(input) &&
    !(await allowances.read()).some(({ scope, tool }) => scope === allowance.scope && tool === allowance.tool)
  ) {
    const [decision] = await Promise.all([ask(), onChange({ ...about, state: 'asking' })]);
    if (decision === 'deny') return onChange({ state: 'denied' });
    await onChange({ state: 'waiting' });
    if (decision === 'always') await allowances.update((all) => [...all, allowance]);
    if ((await offer.aimOf?.(input)) !== about.on)
      return onChange({
        state: 'failed',
        result: failure('What it was aimed at changed while the user was asked. Nothing was done.'),
      });
  }

  await onChange({ ...about, state: 'running' });
  signal.throwIfAborted();
  const result = await offer.call(input, signal).catch((error: unknown) => {
    signal.throwIfAborted();
    return failure(messageOf(error));
  });
  await onChange({ state: result.isError ? 'failed' : 'done', result });
}
