import type { ChannelEvent, Right, Variables } from '@stagedoor/kernel';
import type { z } from 'zod';
import type { MessageRow } from '../../chat/chat-log';

/** What a rule wants done. Each is an operation, and passes the gate. */
export type Deed =
  | { readonly say: string; readonly variables: Variables }
  | { readonly operation: 'chat_delete' | 'chat_timeout' | 'chat_ban'; readonly input: object };

export type Heard = Pick<
  MessageRow,
  'id' | 'platform' | 'viewer' | 'foldedName' | 'name' | 'level' | 'text' | 'foldedText' | 'at'
>;

/** A rule, ready to run. It may remember things, such as cooldowns, for as long as its settings stay the same. */
export interface Behaviour {
  /** Of the filters that would catch a message, the one for which this is highest does. */
  readonly harshness?: number;
  /** For a filter. A message that one has caught goes no further. */
  catches?(message: Heard): Deed[] | undefined;
  answers?(message: Heard): Deed[] | undefined;
  greets?(event: ChannelEvent): Deed[] | undefined;
}

export interface RuleKind<Settings extends z.ZodObject = z.ZodObject> {
  /** With a literal `type`, and a description. */
  readonly settings: Settings;
  /** What it is called unless someone names it. */
  nameOf(settings: z.output<Settings>): string;
  /** The rights that it acts with. */
  rightsOf(settings: z.output<Settings>): Right[];
  behave(settings: z.output<Settings>): Behaviour;
}

export function ruleKind<Settings extends z.ZodObject>(kind: RuleKind<Settings>): RuleKind<Settings> {
  return kind;
}
