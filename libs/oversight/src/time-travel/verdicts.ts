import { authorityOf, connections, ConsentGiven } from '@stagedoor/connections';
import type { Past, Recorded, Work } from '@stagedoor/journal';
import { checkAccess, checkRights, type Authority, type Demand, type Refusal } from '@stagedoor/kernel';

interface Moment {
  readonly at: Date;
  /** For the moment of an entry: what came before it by the fence's order, which the clock cannot tell. */
  readonly before?: number;
}

interface Verdict {
  readonly refusal: Refusal | undefined;
  /** The event that made it so. */
  readonly cause: Recorded | undefined;
}

/** They change no verdict by themselves, and there can be thousands. */
const ROUTINE = ['TokensRefreshed', 'AccessGranted'];

/** A connection's authority in one channel at a moment, and after each event that led there. */
export class Lookback {
  private constructor(
    readonly work: Work,
    private readonly then: Authority,
    private readonly steps: { event: Recorded; authority: Authority }[],
  ) {}

  static async at(
    past: Past,
    { at, before }: Moment,
    connection: string,
    channel: string,
  ): Promise<Lookback> {
    const happened = (event: Recorded): boolean =>
      before === undefined ? event.at <= at : event.seq < before;
    const work = past.workAt(at, happened);
    const then = await authorityOf(work, connection, channel);

    const [consent] = await past.historyOf(connections, connection);
    const steps = [];
    for (const event of past.seen.filter((one) => happened(one) && !ROUTINE.includes(one.type))) {
      // From before the consent too, as if it had been given, so that an older role or switch is found as the cause.
      const upTo = past.workAt(
        event.at,
        (one) => one.seq <= event.seq || one === consent || one.type === 'PersonRegistered',
      );
      steps.push({ event, authority: await authorityOf(upTo, connection, channel) });
    }
    return new Lookback(work, then, steps);
  }

  /** By the live rule. */
  verdictOn(demand: Demand): Verdict {
    const refusal = checkAccess(this.then, demand);
    // A pause that came and went is not why something else is refused.
    const rule = refusal && refusal.code !== 'paused' ? checkRights : checkAccess;
    const unchangedFrom =
      this.steps.findLastIndex(({ authority }) => rule(authority, demand)?.code !== refusal?.code) + 1;
    const since = this.steps[unchangedFrom]?.event;
    const consent = this.steps.find(({ event }) => event.type === ConsentGiven.type)?.event;
    // The consent settles all else, and the time at which a connection runs out too.
    const ofTheChannel = ['role_lacks_right', 'feature_off', 'paused'].includes(refusal?.code ?? '');
    return { refusal, cause: since && (ofTheChannel || since.seq > (consent?.seq ?? 0)) ? since : consent };
  }
}
