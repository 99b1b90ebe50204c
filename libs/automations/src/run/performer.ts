import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { channels } from '@stagedoor/accounts';
import { Catalogue, enforce, Gate, type Caller } from '@stagedoor/gate';
import { Journal } from '@stagedoor/journal';
import {
  demandOf,
  later,
  Refusal,
  SECOND,
  type Authority,
  type Right,
  type Variables,
} from '@stagedoor/kernel';
import { nameOf, type Node } from '../graph/graph';
import { NodeNeeds } from '../graph/node-needs';
import { settingsFor, variablesAfter } from '../graph/variables';
import { rehearse } from '../memory/memory';
import type { Place, Scene } from '../nodes/node-type';
import { typeOf } from '../nodes/node-types';
import { isLeftOut, LEFT_OUT, operationOf, refusedStep } from './actions';
import type { Outcome, Step } from './plan';
import { Programs, type Program } from './programs';
import { RunHistory } from './run-history';
import { readsOf, type RunRow } from './run.tables';
import { takeStep } from './step.operation';

/** Longer than any effect may take. A step that is still running after it has lost its worker. */
const LEASE = 30 * SECOND;

/** Takes back the commit of a worker that came second. */
class ClaimLost extends Error {}

/** One node of one run, with its variables filled in. */
interface Turn {
  readonly run: RunRow;
  readonly program: Program;
  readonly node: Node;
  readonly place: Place;
  admitted: boolean;
}

/** Performs one node of a run, through the gate, at most once. */
@Injectable()
export class Performer {
  constructor(
    private readonly gate: Gate,
    private readonly journal: Journal,
    private readonly history: RunHistory,
    private readonly catalogue: Catalogue,
    private readonly programs: Programs,
    private readonly needs: NodeNeeds,
    private readonly modules: ModuleRef,
  ) {}

  async perform(run: RunRow, program: Program, saved: Node, steps: readonly Step[]): Promise<void> {
    const { automation, channel } = run;
    const variables = await this.variablesOf(run, saved, steps);
    const close = (outcome: Outcome): Promise<void> =>
      this.history.close(run.id, { node: saved.id, status: 'running' }, outcome);
    let turn: Turn | undefined;
    try {
      const node = { ...saved, settings: settingsFor(saved, variables) };
      turn = {
        run,
        program,
        node,
        place: { automation, channel, run: run.id, node: node.id, variables },
        admitted: false,
      };
      const output = await this.call(turn);
      const result = typeOf(node).action?.result(output);
      if (result) await close({ status: 'succeeded', ...result });
    } catch (error) {
      if (error instanceof ClaimLost) return;
      if (!(error instanceof Refusal)) throw error;
      if (turn?.admitted)
        await close({
          status: error.code === 'outcome_unknown' ? 'unknown' : 'failed',
          detail: error.message,
        });
      else await this.history.claim(run.id, saved, refusedStep(error));
    }
  }

  private async variablesOf(
    { channel, variables }: RunRow,
    node: Node,
    steps: readonly Step[],
  ): Promise<Variables> {
    const name = typeOf(node).templates && (await this.journal.read(channels, channel))?.name;
    return variablesAfter({ channel: name ?? null, ...variables }, steps);
  }

  private call(turn: Turn): Promise<Record<string, unknown>> {
    const {
      run,
      program: { keeper, scope },
      node,
      place,
    } = turn;
    const { action } = typeOf(node);
    const caller = this.callerFor(turn);
    if (isLeftOut(node, run.test, this.catalogue)) throw LEFT_OUT;
    if (action?.send)
      return action.send(node.settings, {
        caller,
        keeper,
        scope,
        use: (service) => this.modules.get(service, { strict: false }),
      });
    return this.gate.call(
      operationOf(node, this.catalogue) ?? takeStep,
      { ...action?.input(node.settings, place), channel: run.channel },
      caller,
    );
  }

  private callerFor(turn: Turn): Caller {
    const { run, program, node, place } = turn;
    const { channel, test } = run;
    let behind: Authority[] = [];
    const demand = (rights: readonly Right[]): void => {
      enforce(
        behind,
        demandOf(
          takeStep,
          channel,
          rights.map((right) => ({ right, neededBy: nameOf(node) })),
        ),
      );
    };
    return {
      kind: 'automation',
      test,
      identify: async (work) => {
        behind = (await this.programs.actAs(work, run)).authorities;
        // The operation's own guard knows nothing of automations, nor of a trigger's right.
        enforce(
          behind,
          demandOf(takeStep, channel, [...(await this.needs.of(work, channel, [node])), ...program.needs]),
        );
        return behind;
      },
      // The claim shares the commit of the intent, so there is never one without the other.
      onAdmitted: (work) => {
        work.write(async (db) => {
          const scene = { ...place, db, at: work.now, scope: program.scope, reads: readsOf(run), demand };
          if (!(await this.history.claim(run.id, node, await opening(node, scene, test !== null), db)))
            throw new ClaimLost();
        });
        work.afterCommit(() => (turn.admitted = true));
      },
    };
  }
}

/** A test leaves counters, lists and cooldowns as they were. */
async function opening(node: Node, scene: Scene, inTest: boolean): Promise<Omit<Step, 'node'>> {
  const type = typeOf(node);
  if (type.action) return { status: 'running', detail: null, until: later(scene.at, LEASE) };
  if (type.pause)
    return { status: 'waiting', detail: null, until: later(scene.at, type.pause(node.settings) * SECOND) };
  const result = await (inTest && type.decide
    ? rehearse(scene.db, (db) => type.decide?.(node.settings, { ...scene, db }))
    : type.decide?.(node.settings, scene));
  return { status: 'succeeded', detail: null, until: null, ...result };
}
