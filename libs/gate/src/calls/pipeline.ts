import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { Journal, type Work } from '@stagedoor/journal';
import {
  isHighRiskRight,
  now,
  pages,
  Refusal,
  REFUSAL_STATUS,
  SECOND,
  type RefusalCode,
} from '@stagedoor/kernel';
import { stringify } from 'safe-stable-stringify';
import { DataSource } from 'typeorm';
import { Metrics } from '../health/metrics';
import { Keyring } from '../keyring';
import { CallLimits } from '../limits/call-limits';
import type { AnyOperation } from '../operations/catalogue';
import { Context, type CallContext } from '../operations/context';
import { admit, type Admitted } from './admission';
import { ApprovalGone, Approvals, needsApproval } from './approvals';
import { CallAnswered, CallFailed, CallRefused, EffectFinished, EffectStarted } from './call.events';
import type { Caller } from './caller';

export interface Call {
  /** The name and the arguments as they go on record. */
  readonly tool: string;
  readonly arguments: unknown;
  readonly caller: Caller;
  /** Says that the caller has gone, so that a call which waits for approval does not go through unseen. */
  readonly signal?: AbortSignal;
  resolve(work: Work): Promise<{ operation: AnyOperation; input: unknown }>;
}

export type Output = Record<string, unknown>;

/** What is left to do once a call's record is committed. With no output, the call has waited and is decided anew. */
type Conclusion = () => Output | Promise<Output | undefined>;

/** What a call keeps from one decision to the next. */
interface Attempt {
  readonly record: { tool: string; arguments: string };
  readonly once: CallContext['once'];
  counted?: true;
  waitingSince?: number;
}

const PATIENCE = 25 * SECOND;

function sizeOf(output: Output): number {
  return Buffer.byteLength(JSON.stringify(output));
}

function outcomeOf(error: unknown): RefusalCode | 'failed' {
  return error instanceof Refusal && REFUSAL_STATUS[error.code] < 500 ? error.code : 'failed';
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
    private readonly limits: CallLimits,
    private readonly metrics: Metrics,
    private readonly approvals: Approvals,
    private readonly modules: ModuleRef,
  ) {}

  async run(call: Call): Promise<Output> {
    const attempt: Attempt = { record: this.recordOf(call.tool, call.arguments), once: onceByKey() };
    const start = performance.now();
    for (;;) {
      try {
        const conclude = await this.journal.transact((work) => this.decide(work, call, attempt));
        attempt.counted = true;
        const output = await conclude();
        if (!output) continue;
        this.metrics.countCall(
          call.caller.kind,
          output.failed === true ? 'failed' : 'answered',
          performance.now() - start,
        );
        return output;
      } catch (error) {
        if (error instanceof ApprovalGone) continue;
        this.metrics.countCall(call.caller.kind, outcomeOf(error), performance.now() - start);
        throw error;
      }
    }
  }

  /** Puts on record a call that never got as far as an operation. */
  async recordStray(
    name: string,
    input: unknown,
    caller: Caller,
    code: 'unknown_tool' | 'invalid_input' | 'not_found',
  ): Promise<void> {
    const tool = /^[\w.-]{1,128}$/.test(name) ? name : '(unprintable)';
    const start = performance.now();
    await this.journal.transact(async (work) => {
      await caller.identify(work);
      work.record(CallRefused({ ...this.recordOf(tool, input), code }));
    });
    this.metrics.countCall(
      caller.kind,
      code === 'unknown_tool' ? 'not_found' : code,
      performance.now() - start,
    );
  }

  private async decide(work: Work, call: Call, attempt: Attempt): Promise<Conclusion> {
    const [{ caller }, { record, once }] = [call, attempt];
    const { operation, input } = await call.resolve(work);
    try {
      const admitted = await admit(work, operation, input, caller);
      operation.precheck?.();
      if (!attempt.counted) await this.count(work, operation, attempt);
      caller.onAdmitted?.(work);

      const use: CallContext['use'] = (service) => this.modules.get(service, { strict: false });
      const handle = async (): Promise<Output> =>
        operation.output.parse(
          await operation.handle(
            admitted.input,
            new Context(operation, caller, admitted, work, this.database.manager, use, once),
          ),
        );
      // A command is decided first, as only that shows all the rights that it takes, and nobody is asked about one that would fail.
      const output = operation.kind === 'effect' ? undefined : await handle();
      const waiting =
        caller.kind === 'app' && (await this.waitForApproval(work, call, attempt, operation, admitted));
      if (waiting) return waiting;

      const rights = [...admitted.rights];
      if (!output) {
        // What a person only looks at is not recorded, wherever it is kept.
        if (caller.kind === 'person' && operation.readOnly) return handle;
        work.record(EffectStarted({ ...record, rights }));
        return () => this.act(work, record.tool, handle);
      }
      // What people change is on record as events of its own, and an automation's steps are in its run.
      if (caller.kind === 'app') work.record(CallAnswered({ ...record, rights, size: sizeOf(output) }));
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
  }

  /** No handler runs before its call is counted. */
  private async count(work: Work, operation: AnyOperation, { once }: Attempt): Promise<void> {
    if (operation.kind === 'effect') this.limits.charge(work, operation);
    else await once('count the call', () => this.limits.spend(work.origin, operation));
  }

  /** Nothing, if the call needs no approval or has it. */
  private async waitForApproval(
    work: Work,
    call: Call,
    attempt: Attempt,
    operation: AnyOperation,
    admitted: Admitted,
  ): Promise<Conclusion | undefined> {
    const rights = [...admitted.rights];
    if (!needsApproval(admitted.authorities, operation, rights)) return undefined;
    const request = { tool: call.tool, arguments: call.arguments, highRisk: rights.some(isHighRiskRight) };
    if (!call.signal?.aborted && (await this.approvals.redeem(work, request))) return undefined;
    const since = (attempt.waitingSince ??= performance.now());
    const isOver = (): boolean => call.signal?.aborted === true || performance.now() - since >= PATIENCE;
    if (isOver())
      throw new Refusal(
        'approval_required',
        'The user has to approve this call. Ask them to, and then make the very same call again within ten minutes.',
        { page: pages.approvals },
      );

    work.discard();
    const wait = await this.approvals.ask(work, request);
    return () => wait(isOver).then(() => undefined);
  }

  private recordOf(tool: string, input: unknown): Attempt['record'] {
    return { tool, arguments: this.keyring.sign('arguments', stringify(input) ?? '') };
  }

  /** An effect fails by a `Refusal`, or by an output that says `failed`. An intent with no outcome reads as unknown. */
  private async act({ origin, call }: Work, tool: string, handle: () => Promise<Output>): Promise<Output> {
    const finish = (data: Omit<Parameters<typeof EffectFinished>[0], 'tool'>): void => {
      this.journal.recordSoon({ call, at: now(), ...EffectFinished({ tool, ...data }), ...origin });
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
}
