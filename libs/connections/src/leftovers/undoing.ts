import { Injectable } from '@nestjs/common';
import type { Work } from '@stagedoor/journal';
import type { Authority, Decider, Refusal } from '@stagedoor/kernel';

/** One kind of stream whose changes by an app can be taken back. A target is its earlier state, or none if it did not exist. */
export interface UndoableKind<State = unknown> {
  readonly decider: Decider<State>;
  readonly noun: string;
  /** Whether all that changed in one call with it is undone together or not at all. */
  readonly bindsParts?: boolean;
  exists(state: State): boolean;
  nameOf(state: State): string;
  /** Whether there is nothing to undo. Both states exist. */
  isAs(present: State, target: State, work: Work): boolean | Promise<boolean>;
  obstacle(
    work: Work,
    id: string,
    present: State,
    target: State | undefined,
    authority: Authority,
  ): Promise<Refusal | undefined>;
  restore(work: Work, id: string, target: State | undefined): Promise<void>;
  /** Why it stays although its own stream has nothing against the undo: what someone has done elsewhere. */
  reasonToKeep?(
    work: Work,
    id: string,
    target: State | undefined,
    connection: string,
  ): Promise<string | undefined>;
  /** For a kind that uses other things: which of it there are, and the ids of those that one uses. */
  readonly uses?: { idsIn(channel: string): Promise<string[]>; of(state: State): string[] };
}

/** Something done outside that still stands, and the call that takes it back. */
export interface StandingEffect {
  /** The thing, and after a space what changes when anything newer is done to it. */
  readonly id: string;
  /** Whether someone else has a part in it, which taking it back would undo too. */
  readonly shared: boolean;
  readonly noun: string;
  readonly name: string;
  readonly channel: string;
  readonly operation: string;
  readonly input: object;
}

/** Where each lib says how what it keeps is undone. */
@Injectable()
export class Undoing {
  readonly kinds = new Map<string, UndoableKind>();
  readonly effects: ((connection: string, since: Date) => Promise<StandingEffect[]>)[] = [];

  register<State>(kind: UndoableKind<State>): void {
    this.kinds.set(kind.decider.name, kind);
  }
}
