import { Injectable } from '@nestjs/common';
import { Gate, type Caller } from '@stagedoor/gate';
import { later, notFound, Refusal, SECOND } from '@stagedoor/kernel';
import { automations } from '../automation/automation';
import { backingOf } from '../automation/backing';
import type { Node } from '../graph/graph';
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
  ) {}

  async perform(run: RunRow, channel: string, node: Node): Promise<void> {
    const { action } = typeOf(node);
    const input = action?.input(node.settings, { automation: run.automation, run: run.id, node: node.id });
    const close = (outcome: Outcome): Promise<void> =>
      this.history.close(run.id, { node: node.id, status: 'running' }, outcome);
    try {
      const output = await this.gate.call(
        action?.operation ?? takeStep,
        { ...input, channel },
        this.callerFor(run, node),
      );
      if (action) await close({ status: 'succeeded', detail: action.report(output) });
    } catch (error) {
      if (error instanceof ClaimLost) return;
      if (!(error instanceof Refusal)) throw error;
      const { code, message: detail } = error;
      if (code === 'effect_failed') await close({ status: 'failed', detail });
      else if (code === 'outcome_unknown') await close({ status: 'unknown', detail });
      else await this.history.claim(run.id, node, { status: 'skipped', detail, until: null });
    }
  }

  private callerFor({ id: run, automation: id, requester }: RunRow, node: Node): Caller {
    return {
      kind: 'automation',
      async identify(work) {
        const automation = await work.load(automations, id);
        if (!automation) throw notFound('automation');
        const { authorities, sponsors, person } = await backingOf(work, id, automation, requester);
        const actor = { kind: 'automation', automation: id, run, sponsors } as const;
        work.attribute({ actor, person, connection: sponsors.at(-1) ?? null, channel: automation.channel });
        return authorities;
      },
      // The claim shares the commit of the intent, so there is never one without the other.
      onAdmitted: (work) => {
        work.write(async (db) => {
          if (!(await this.history.claim(run, node, opening(node, work.now), db))) throw new ClaimLost();
        });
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
