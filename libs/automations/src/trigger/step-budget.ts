import { MINUTE, SlidingWindow } from '@stagedoor/kernel';
import { reachableFrom, type Graph } from '../graph/graph';

/** Opening and closing a run is as much work as this many of its nodes. */
const STEPS_TO_START = 2;

export function stepsFrom(graph: Graph, trigger: string): number {
  return STEPS_TO_START + reachableFrom(graph, [trigger]).size;
}

/** Keeps one channel's runs from stalling the rest. */
export class StepBudget {
  private readonly window: SlidingWindow;

  constructor(readonly perMinute: number) {
    this.window = new SlidingWindow(perMinute, MINUTE);
  }

  /** Says whether the channel had any left. */
  spend(channel: string, steps: number, at: Date): boolean {
    if (this.window.wait(channel, at) > 0) return false;
    for (let step = 0; step < steps; step++) this.window.use(channel, at);
    return true;
  }
}
