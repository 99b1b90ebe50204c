import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { Journal, type Work } from '@stagedoor/journal';
import { checkAccess, demandOf, now, Refusal } from '@stagedoor/kernel';
import { stringify } from 'safe-stable-stringify';
import { DataSource } from 'typeorm';
import { Keyring } from '../keyring';
import type { AnyOperation } from '../operations/catalogue';
import type { CallContext } from '../operations/context';
import { admit, enforce, type Admitted } from './admission';
import { CallAnswered, CallFailed, CallRefused, EffectFinished, EffectStarted } from './call.events';
import type { Caller } from './caller';
import { Limits } from './limits';

export interface Call {
  /** The name and the arguments as they go on record. */
  readonly tool: string;
  readonly arguments: unknown;
  readonly caller: Caller;
  resolve(work: Work): Promise<{ operation: AnyOperation; input: unknown }>;
}

export type Output = Record<string, unknown>;

/** What is left to do once a call's record is committed. */
type Conclusion = () => Output | Promise<Output>;

function sizeOf(output: Output): number {
  return Buffer.byteLength(JSON.stringify(output));
}

function onceByKey(): CallContext['once'] {
  const results = new Map<string, Promise<unknown>>();
  return <Result>(key: string, act: () => Promise<Result>) => {
    if (!results.has(key)) results.set(key, act());
    return results.get(key) as Promise<Result>;
  };
}

/** The one way in: admit, handle, record, and only then answer or act. */
@Injectable()
export class Pipeline {
  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    private readonly limits: Limits,
    private readonly modules: ModuleRef,
  ) {}

  async run(call: Call): Promise<Output> {
    const { caller } = call;
    const record = this.recordOf(call.tool, call.arguments);
    const once = onceByKey();
    let metered = false;

    const conclude = await this.journal.transact<Conclusion>(async (work) => {
      const { operation, input } = await call.resolve(work);
      try {
        const admitted = await admit(work, operation, input, caller);
        operation.precheck?.();
        if (!metered) this.limits.spend(work.origin, operation, now());
        metered = true;
        caller.onAdmitted?.(work);

        const handle = async (): Promise<Output> =>
          operation.output.parse(
            await operation.handle(admitted.input, this.contextOf(work, operation, caller, admitted, once)),
          );
        if (operation.kind === 'effect') {
          // What a person only looks at is not recorded, wherever it is kept.
          if (caller.kind === 'person' && operation.readOnly) return handle;
          work.record(EffectStarted(record));
          return () => this.act(work, handle);
        }
        const output = await handle();
        // What people change is on record as events of its own, and an automation's steps are in its run.
        if (caller.kind === 'app') {
          work.record(CallAnswered({ ...record, size: sizeOf(output) }));
        }
        return () => output;
      } catch (error) {
        work.discard();
        if (caller.kind === 'app' || caller.kind === 'automation') {
          work.record(
            error instanceof Refusal ? CallRefused({ ...record, code: error.code }) : CallFailed(record),
          );
        }
        return () => {
          throw error;
        };
      }
    });
    return conclude();
  }

  /** Puts on record a call that never got as far as an operation. */
  async recordStray(
    name: string,
    input: unknown,
    caller: Caller,
    code: 'unknown_tool' | 'invalid_input' | 'not_found',
  ): Promise<void> {
    const tool = /^[\w.-]{1,128}$/.test(name) ? name : '(unprintable)';
    await this.journal.transact(async (work) => {
      await caller.identify(work);
      work.record(CallRefused({ ...this.recordOf(tool, input), code }));
    });
  }

  private recordOf(tool: string, input: unknown): { tool: string; arguments: string } {
    return { tool, arguments: this.keyring.sign('arguments', stringify(input) ?? '') };
  }

  /** An effect fails by a `Refusal`, or by an output that says `failed`. An intent with no outcome reads as unknown. */
  private async act({ origin, call }: Work, handle: () => Promise<Output>): Promise<Output> {
    const finish = (data: Parameters<typeof EffectFinished>[0]): void => {
      this.journal.recordSoon({ call, at: now(), ...EffectFinished(data), ...origin });
    };
    try {
      const output = await handle();
      finish({ outcome: output.failed === true ? 'failed' : 'ok', size: sizeOf(output) });
      return output;
    } catch (error) {
      finish({
        outcome: error instanceof Refusal && error.code !== 'outcome_unknown' ? 'failed' : 'unknown',
      });
      throw error;
    }
  }

  private contextOf(
    work: Work,
    operation: AnyOperation,
    caller: Caller,
    { authorities, channel }: Admitted,
    once: CallContext['once'],
  ): CallContext {
    const present = <Value>(value: Value | null | undefined, what: string): Value => {
      if (value === null || value === undefined) throw new Error(`${operation.name} ran without ${what}.`);
      return value;
    };
    return {
      call: work.call,
      work,
      authorities,
      once,
      test: caller.test ?? null,
      db: this.database.manager,
      use: (service) => this.modules.get(service, { strict: false }),
      get person() {
        return present(work.origin.person, 'a person');
      },
      get browser() {
        return present(caller.browser, 'a browser');
      },
      holds: (right) => {
        const demand = { channel: present(channel, 'a channel'), needs: [{ right }], writes: false };
        return authorities.every((authority) => !checkAccess(authority, demand));
      },
      demand: (needs) => {
        enforce(authorities, demandOf(operation, present(channel, 'a channel'), needs));
      },
    };
  }
}
