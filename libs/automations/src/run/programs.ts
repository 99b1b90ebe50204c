import { Injectable } from '@nestjs/common';
import { backingOf, backingOfCause, type Backing } from '@stagedoor/connections';
import { Journal, type Work } from '@stagedoor/journal';
import { Refusal, type Need } from '@stagedoor/kernel';
import { automations } from '../automation/automation';
import { GraphVault, type StoredGraph } from '../automation/graph-vault';
import { extensions } from '../extension/extension';
import type { Graph } from '../graph/graph';
import type { RunRow } from './run.tables';

/** What a run carries out: an automation's graph, or that of an extension's server function. */
export interface Program extends Graph {
  /** Whose counters and lists it has. */
  readonly scope: string;
  readonly keeper: string;
  /** What every one of its steps needs, besides what the node does. */
  readonly needs: Need[];
}

/** What is part of an extension rests while the channel has extensions switched off. */
export function needsOfBelonging({ extension }: StoredGraph): Need[] {
  return extension === undefined ? [] : [{ right: 'automations:execute', feature: 'feature:extensions' }];
}

@Injectable()
export class Programs {
  constructor(
    private readonly journal: Journal,
    private readonly vault: GraphVault,
  ) {}

  async of({ automation: id, program, people }: RunRow): Promise<Program> {
    const automation = program === null ? await this.journal.read(automations, id) : undefined;
    const graph = this.vault.open(automation ?? { content: program });
    return {
      ...graph,
      scope: graph.extension ?? id,
      keeper: automation?.keeper ?? people.at(-1) ?? '',
      needs: needsOfBelonging(graph),
    };
  }

  /** Attributes the work to the run, and loads all who are behind it. */
  async actAs(work: Work, run: RunRow): Promise<Backing> {
    const { id, automation, channel, test } = run;
    const stored = run.program === null ? await work.load(automations, automation) : undefined;
    const backing = await (stored
      ? backingOf(work, automation, stored, run)
      : backingOfCause(work, channel, run));
    const { sponsors, person } = backing;
    const actor = {
      kind: 'automation',
      automation,
      run: id,
      sponsors,
      test: test ? true : undefined,
    } as const;
    work.attribute({ actor, person, connection: sponsors.at(-1) ?? null, channel });

    const isOn = stored ? stored.enabled : (await work.load(extensions, automation))?.status === 'installed';
    if (!isOn) throw new Refusal('conflict', 'It was switched off meanwhile.');
    return backing;
  }
}
