import type { Abstract, Type } from '@nestjs/common';
import type { Work } from '@stagedoor/journal';
import {
  demandOf,
  obstacleTo,
  type Authority,
  type Need,
  type Right,
  type Seat,
  type TestMark,
} from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import { enforce, type Admitted } from '../calls/admission';
import type { Browser, Caller } from '../calls/caller';
import type { AnyOperation } from './catalogue';

/** What a handler works with. By the time it runs, `input.channel` is a channel's id and the guard holds. */
export interface CallContext {
  /** The id that all of this call's events share. */
  readonly call: string;
  readonly work: Work;
  /** For reading. Changes go through `work`. */
  readonly db: EntityManager;
  readonly use: <Service>(service: Type<Service> | Abstract<Service>) => Service;
  /** Does something that must not be repeated, though the handler may be: a later run gets the first result. */
  readonly once: <Result>(key: string, act: () => Promise<Result>) => Promise<Result>;
  /** The person on whose behalf the call is made. */
  readonly person: string;
  readonly browser: Browser;
  /** Given if a test event led to the call. */
  readonly test: TestMark | null;
  readonly authorities: readonly Authority[];
  /** The caller's, among the channels that the call can reach. */
  readonly seats: readonly Seat[];
  readonly isAdmin: boolean;
  /** Whether the caller holds a right in the call's channel, whatever its write switch says. */
  readonly holds: (right: Right) => boolean;
  /** Refuses the call unless the caller also holds these. For rights that depend on what is stored. */
  readonly demand: (needs: readonly Need[]) => void;
}

/** A class, as an object literal with getters costs far more to make, and one is made for each call. */
export class Context implements CallContext {
  readonly call: string;
  readonly test: TestMark | null;
  readonly authorities: readonly Authority[];

  constructor(
    private readonly operation: AnyOperation,
    private readonly caller: Caller,
    private readonly admitted: Admitted,
    readonly work: Work,
    readonly db: EntityManager,
    readonly use: CallContext['use'],
    readonly once: CallContext['once'],
  ) {
    this.call = work.call;
    this.test = caller.test ?? null;
    this.authorities = admitted.authorities;
  }

  get person(): string {
    return this.present(this.work.origin.person, 'a person');
  }

  get browser(): Browser {
    return this.present(this.caller.browser, 'a browser');
  }

  get seats(): Seat[] {
    return this.authorities.flatMap(({ seats }) => seats);
  }

  get isAdmin(): boolean {
    return this.authorities.every(({ admin }) => admin);
  }

  readonly holds = (right: Right): boolean => {
    const demand = {
      channel: this.present(this.admitted.channel, 'a channel'),
      needs: [{ right }],
      writes: false,
    };
    return !obstacleTo(this.authorities, demand);
  };

  readonly demand = (needs: readonly Need[]): void => {
    const { channel, rights } = this.admitted;
    enforce(this.authorities, demandOf(this.operation, this.present(channel, 'a channel'), needs));
    for (const { right } of needs) rights.add(right);
  };

  private present<Value>(value: Value | null | undefined, what: string): Value {
    if (value === null || value === undefined) throw new Error(`${this.operation.name} ran without ${what}.`);
    return value;
  }
}
