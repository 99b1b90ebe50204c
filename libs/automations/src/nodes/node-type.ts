import type { AnyOperation, CallContext, Caller } from '@stagedoor/gate';
import type { ChannelEvent, ChatMessage, Right, Variables } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import type { z } from 'zod';
import type { Schedule } from '../trigger/schedule';

/** Where a setting's `{{variables}}` land, and so how they are escaped. In `data`, each string of a JSON value is filled. */
export type Landing = 'text' | 'chat' | 'url' | 'data';

/** Where in which run a node is performed. */
export interface Place {
  readonly channel: string;
  readonly automation: string;
  readonly run: string;
  readonly node: string;
  readonly variables: Variables;
}

/** What a node of logic decides with, inside the transaction that takes its step. */
export interface Scene extends Place {
  readonly db: EntityManager;
  readonly at: Date;
  /** Whose counters and lists it has: its automation's, or its extension's. */
  readonly scope: string;
  /** What it takes to read the viewers' words that the run has seen. */
  readonly reads: readonly Right[];
  /** Refuses unless all behind the run hold these. */
  readonly demand: (rights: readonly Right[]) => void;
}

export interface Result {
  /** For the run's history. It holds nothing that a viewer wrote. */
  readonly detail: string;
  /** Which of its edges are followed. By default, those for yes. */
  readonly answer?: 'yes' | 'no';
  readonly gives?: Variables;
}

/** What starts a run. Each test returns the run's variables if the trigger fires. */
export interface Trigger<Settings> {
  schedule?(settings: Settings): Schedule;
  onEvent?(settings: Settings): (event: Omit<ChannelEvent, 'id' | 'channel'>) => Variables | undefined;
  onChat?(settings: Settings): (message: ChatMessage) => Variables | undefined;
}

export interface Action<Settings> {
  /** What the node performs: an operation of its own, or another lib's by name. */
  operation?(settings: Settings): AnyOperation | string;
  /** In place of an operation, for what passes the gate in a way of its own. */
  send?(
    settings: Settings,
    way: Pick<CallContext, 'use'> & { caller: Caller; keeper: string; scope: string },
  ): Promise<Record<string, unknown>>;
  input(settings: Settings, place: Place): object;
  result(output: Record<string, unknown>): Result;
  /** The settings as they are shown to someone who lacks the right, if they hold a secret. */
  conceal?(settings: Settings): Record<string, unknown>;
}

/** Its functions get the settings with their variables filled in, apart from `uses` and `refersTo`. */
export interface NodeType<Settings extends z.ZodObject = z.ZodObject> {
  readonly type: string;
  readonly title: string;
  readonly summary: string;
  readonly settings: Settings;
  /** What it takes to save the node, and to run it. */
  readonly right?: Right;
  /** The settings that may hold variables. */
  readonly templates?: Partial<Record<keyof z.output<Settings>, Landing>>;
  /** The variables for the nodes after it. Only a trigger's go without the node's id in front. */
  readonly gives?: readonly string[];
  /** Whether an edge from it may be for its answer no. */
  readonly forks?: boolean;
  readonly trigger?: Trigger<z.output<Settings>>;
  readonly action?: Action<z.output<Settings>>;
  /** Whether it works on the chat message that started the run. */
  usesMessage?(settings: z.output<Settings>): boolean;
  /** What else in the channel it names. */
  refersTo?(settings: z.output<Settings>): { tool?: string; automation?: string; widget?: string };
  decide?(settings: z.output<Settings>, scene: Scene): Result | Promise<Result>;
  /** How long the nodes after this one wait, in seconds. */
  pause?(settings: z.output<Settings>): number;
}

export function nodeType<Settings extends z.ZodObject>(declaration: NodeType<Settings>): NodeType {
  return declaration;
}
