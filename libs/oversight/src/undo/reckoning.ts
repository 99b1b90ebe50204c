import type { Recorded } from '@stagedoor/journal';
import type { Undos } from './undo.events';

/** What Stagedoor does by itself when a connection ends or is replaced is nobody's touch. */
const NOBODYS = /(ShutDown|CarriedOver)$/;

interface Reckoning {
  /** The app's events that can be taken back: those since anyone else last touched the thing. */
  readonly pending: Recorded[];
  /** Its events that someone else's came after. */
  readonly overtaken: Recorded[];
  /** Moves whenever anyone touches the thing. */
  readonly fingerprint: number;
}

/** Sorts an app's part in one stream's history. What an earlier undo took back is no longer part of it. */
export function reckon(
  history: readonly Recorded[],
  connection: string,
  since: Date,
  undos: Undos,
): Reckoning {
  let [pending, overtaken]: [Recorded[], Recorded[]] = [[], []];
  const touches = history.filter(({ type }) => !NOBODYS.test(type));
  for (const event of touches) {
    const undoneSince = undos.get(event.call);
    if (undoneSince) pending = pending.filter(({ at }) => at < undoneSince);
    else if (event.actor.kind === 'app' && event.connection === connection) pending.push(event);
    else [pending, overtaken] = [[], [...overtaken, ...pending]];
  }
  const asked = ({ at }: Recorded): boolean => at >= since;
  return {
    pending: pending.filter(asked),
    overtaken: overtaken.filter(asked),
    fingerprint: touches.at(-1)?.seq ?? 0,
  };
}
