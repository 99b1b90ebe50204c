import type { Work } from '@stagedoor/journal';
import {
  channelNotFound,
  ChannelRef,
  checkPause,
  connectionEnded,
  demandOf,
  isUsable,
  isWrite,
  obstacleTo,
  Refusal,
  type Authority,
  type Demand,
  type Right,
  type Seat,
} from '@stagedoor/kernel';
import { z } from 'zod';
import type { AnyOperation } from '../operations/catalogue';
import type { Caller } from './caller';
import { parseInput } from './input';

export interface Admitted {
  readonly input: Record<string, unknown>;
  readonly authorities: readonly Authority[];
  readonly channel: string | undefined;
  /** Those that the call has taken. Its handler adds those that it demands. */
  readonly rights: Set<Right>;
}

const NamesChannel = z.object({ channel: ChannelRef });

/**
 * Checks who calls, with what, and whether they may. The guard comes before complaints about the input, so
 * that a model does not polish the arguments of a call that it may not make.
 */
export async function admit(
  work: Work,
  operation: AnyOperation,
  raw: unknown,
  caller: Caller,
): Promise<Admitted> {
  const named = typeof operation.guard === 'string' ? undefined : NamesChannel.safeParse(raw).data?.channel;
  const authorities = await caller.identify(work, named);
  if (authorities.some(({ grant }) => grant?.live === false)) throw connectionEnded();
  const paused = authorities.map((authority) => checkPause(authority)).find(Boolean);
  if (operation.guard === 'admin' && !authorities.every((authority) => isUsable(operation, authority))) {
    throw new Refusal('role_lacks_right', 'Only an admin of this Stagedoor may do this.');
  }

  const input = parseInput(operation.input, raw);
  if (named === undefined) {
    if (paused) throw paused;
    if (input instanceof Refusal) throw input;
    if (typeof operation.guard === 'string')
      return { input, authorities, channel: undefined, rights: new Set() };
  }

  const channel = findChannel(authorities[0]?.seats ?? [], named ?? '');
  if (channel === undefined) throw paused ?? channelNotFound(authorities.some(({ grant }) => grant));
  work.attribute({ channel });
  const also = input instanceof Refusal ? [] : operation.alsoNeeds?.(input);
  const demand = demandOf(operation, channel, also);
  enforce(authorities, demand);
  if (input instanceof Refusal) throw input;
  if (caller.test && isWrite(operation) && !operation.inTests?.(caller.test))
    throw new Refusal('left_out_of_test', 'This is left out of a test.');
  return {
    input: { ...input, channel },
    authorities,
    channel,
    rights: new Set(demand.needs.map(({ right }) => right)),
  };
}

export function enforce(authorities: readonly Authority[], demand: Demand): void {
  const refusal = obstacleTo(authorities, demand);
  if (refusal) throw refusal;
}

/** The id of the channel that an id or an unambiguous name stands for. */
export function findChannel(seats: readonly Seat[], named: string): string | undefined {
  if (seats.some(({ channel }) => channel === named)) return named;

  const fold = (name: string): string => name.normalize('NFC').toLowerCase();
  const exact = seats.filter(({ name }) => name === named);
  const matches = exact.length > 0 ? exact : seats.filter(({ name }) => fold(name) === fold(named));
  if (matches.length > 1) {
    const ids = matches.map(({ channel }) => channel).join(', ');
    throw new Refusal('invalid_input', `channel: several channels have that name. Use an id: ${ids}.`);
  }
  return matches[0]?.channel;
}
