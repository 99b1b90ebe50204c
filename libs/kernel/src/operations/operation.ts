import type { z } from 'zod';
import { checkRights, type Authority, type Demand, type Need } from '../access/access';
import type { Feature } from '../access/features';
import type { Right } from '../access/rights';
import type { TestMark } from '../live/channel-event';

/** `automation` is whatever acts by itself, a rule of the bot included. */
export type CallerKind = 'visitor' | 'person' | 'app' | 'automation';

/** What the caller must hold in the channel that the input names. */
export interface ChannelGuard {
  readonly permission: Right;
  /** `null` is for running the channel itself, which cannot be switched off. */
  readonly feature: Feature | null;
  readonly source?: string;
}

export interface Declaration<Input extends z.ZodObject, Output extends z.ZodObject, Context> {
  readonly name: string;
  readonly title: string;
  readonly summary: string;
  readonly input: Input;
  readonly output: Output;
  /** `no-channel` is for what concerns only the caller's own account, and `admin` for running the instance. */
  readonly guard: ChannelGuard | 'no-channel' | 'admin';
  readonly callers: readonly CallerKind[];
  /** Whether it overwrites or removes something, for the hint that clients show. */
  readonly destructive?: boolean;
  /** Required of what an app or an automation writes with: undo restores its streams, lifts it while it stands, or can do nothing. */
  readonly undo?: 'restored' | 'lifted' | 'never';
  /** In words, the rights that depend on the input or on what is stored. */
  readonly guardNote?: string;
  /** For what needs no write switch: an effect that only asks another server, or a command that only notes a reading. */
  readonly readOnly?: boolean;
  /** For an effect, whose handler runs too late to refuse: throws if it cannot start although the guard holds. */
  precheck?(): void;
  /** Whether it may be done as the consequence of a test event. Without this, nothing that writes is. */
  inTests?(test: TestMark): boolean;
  alsoNeeds?(input: z.output<Input>): Need[];
  handle(input: z.output<Input>, context: Context): z.input<Output> | Promise<z.input<Output>>;
}

export interface Operation<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodObject = z.ZodObject,
  Context = never,
> extends Declaration<Input, Output, Context> {
  /** A query reads, a command changes our state, and an effect acts outside. */
  readonly kind: 'query' | 'command' | 'effect';
}

type Guarded = Pick<Operation, 'kind' | 'guard' | 'readOnly'>;

export function isWrite({ kind, readOnly }: Omit<Guarded, 'guard'>): boolean {
  return kind !== 'query' && !readOnly;
}

export function demandOf(operation: Guarded, channel: string, also: readonly Need[] = []): Demand {
  const { guard } = operation;
  const writes = isWrite(operation);
  return typeof guard === 'string'
    ? { channel, needs: also, writes }
    : {
        channel,
        needs: [{ right: guard.permission, source: guard.source }, ...also],
        feature: guard.feature ?? undefined,
        writes,
      };
}

/** Whether the holder could use the operation in at least one channel. */
export function isUsable(operation: Guarded, authority: Authority): boolean {
  if (operation.guard === 'admin') return authority.admin === true;
  if (operation.guard === 'no-channel') return authority.grant?.live ?? true;
  return authority.seats.some(({ channel }) => !checkRights(authority, demandOf(operation, channel)));
}
