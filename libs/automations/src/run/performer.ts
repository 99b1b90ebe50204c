import { Injectable } from '@nestjs/common';
import { backingOf } from '@stagedoor/connections';
import { Catalogue, enforce, Gate, type Caller } from '@stagedoor/gate';
import { demandOf, later, notFound, Refusal, SECOND } from '@stagedoor/kernel';
import { automations } from '../automation/automation';
import { needsOf, type Node } from '../graph/graph';
import { typeOf } from '../nodes/node-types';
import type { Outcome, Step } from './plan';
import { RunHistory } from './run-history';
import type { RunRow } from './run.tables';
import { takeStep } from './step.operation';

/** Longer than any effect may take. A step that is still running after it has lost its worker. */
const LEASE = 30 * SECOND;

/** Takes back the commit of a worker that came second. */
class ClaimLost extends Error {}

/** Performs one node of a run, through the gate, at most once. */
@Injectable()
export class Performer {
  constructor(
    private readonly gate: Gate,
    private readonly history: RunHistory,
    private readonly catalogue: Catalogue,
  ) {}

  async perform(run: RunRow, channel: string, node: Node): Promise<void> {
    const { action } = typeOf(node);
    const input = action?.input(node.settings, { automation: run.automation, run: run.id, node: node.id });
    const close = (outcome: Outcome): Promise<void> =>
      this.history.close(run.id, { node: node.id, status: 'running' }, outcome);
    const { operation = takeStep } = action ?? {};
    const progress = { admitted: false };
    try {
      const output = await this.gate.call(
        typeof operation === 'string' ? this.catalogue.get(operation) : operation,
        { ...input, channel },
        this.callerFor(run, node, () => (progress.admitted = true)),
      );
      if (action) await close({ status: 'succeeded', detail: action.report(output) });
    } catch (error) {
      if (error instanceof ClaimLost) return;
      if (!(error instanceof Refusal)) throw error;
      const { code, message: detail } = error;
      const status = code === 'left_out_of_test' ? 'left_out' : 'skipped';
      if (progress.admitted)
        await close({ status: code === 'outcome_unknown' ? 'unknown' : 'failed', detail });
      else await this.history.claim(run.id, node, { status, detail, until: null });
    }
  }

  private callerFor(
    { id: run, automation: id, requester, test }: RunRow,
    node: Node,
    onClaimed: () => void,
  ): Caller {
    return {
      kind: 'automation',
      test,
      async identify(work) {
        const automation = await work.load(automations, id);
        if (!automation) throw notFound('automation');
        const { authorities, sponsors, person } = await backingOf(work, id, automation, { requester, test });
        const actor = {
          kind: 'automation',
          automation: id,
          run,
          sponsors,
          test: test ? true : undefined,
        } as const;
        work.attribute({ actor, person, connection: sponsors.at(-1) ?? null, channel: automation.channel });
        // The operation's own guard knows nothing of automations, nor of a trigger's right.
        enforce(authorities, demandOf(takeStep, automation.channel, needsOf([node])));
        return authorities;
      },
      // The claim shares the commit of the intent, so there is never one without the other.
      onAdmitted: (work) => {
        work.write(async (db) => {
          if (!(await this.history.claim(run, node, opening(node, work.now), db))) throw new ClaimLost();
        });
        work.afterCommit(onClaimed);
      },
    };
  }
}

function opening(node: Node, at: Date): Omit<Step, 'node'> {
  const type = typeOf(node);
  if (type.action) return { status: 'running', detail: null, until: later(at, LEASE) };
  const seconds = type.pause?.(node.settings);
  return seconds === undefined
    ? { status: 'succeeded', detail: null, until: null }
    : { status: 'waiting', detail: null, until: later(at, seconds * SECOND) };
}
