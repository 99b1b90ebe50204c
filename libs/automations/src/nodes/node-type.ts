import type { AnyOperation } from '@stagedoor/gate';
import type { ChannelEventType, Right } from '@stagedoor/kernel';
import type { z } from 'zod';

/** Where in which run a node is performed. */
export interface Place {
  readonly automation: string;
  readonly run: string;
  readonly node: string;
}

export interface NodeType<Settings extends z.ZodObject = z.ZodObject> {
  readonly type: string;
  readonly summary: string;
  readonly settings: Settings;
  /** A trigger starts runs, and nothing leads into it. */
  readonly trigger?: boolean;
  /** What it takes to save the node, and to run it. */
  readonly right?: Right;
  readonly action?: {
    /** What the node performs: an operation of its own, or another lib's by name. */
    readonly operation: AnyOperation | string;
    input(settings: z.output<Settings>, place: Place): object;
    /** What the run history says of a success. */
    report(output: Record<string, unknown>): string;
    /** The settings as they are shown to someone who lacks the right, if they hold a secret. */
    conceal?(settings: z.output<Settings>): Record<string, unknown>;
  };
  /** How often the trigger fires by itself, in seconds. */
  interval?(settings: z.output<Settings>): number;
  /** The channel events at which the trigger fires. */
  listensFor?(settings: z.output<Settings>): { type: ChannelEventType; reactToTests: boolean };
  /** How long the nodes after this one wait, in seconds. */
  pause?(settings: z.output<Settings>): number;
}

export function nodeType<Settings extends z.ZodObject>(declaration: NodeType<Settings>): NodeType {
  return declaration;
}
