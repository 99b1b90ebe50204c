import { Injectable } from '@nestjs/common';
import { Settings } from '@stagedoor/gate';
import { ActivityPartitions, Jobs } from '@stagedoor/journal';
import { DAY, HOUR, later, now } from '@stagedoor/kernel';
import { Tallies } from '../overview/tallies';
import { Sealer } from '../seal/sealer';

@Injectable()
export class Retention {
  constructor(
    private readonly partitions: ActivityPartitions,
    private readonly sealer: Sealer,
    private readonly tallies: Tallies,
    private readonly settings: Settings,
    jobs: Jobs,
  ) {
    jobs.sweep('activity-forget', HOUR, () => this.forgetOldActivity());
  }

  /** A seal says first which days go, which is what tells this from a day that someone made vanish. */
  async forgetOldActivity(): Promise<void> {
    const horizon = later(now(), -this.settings.activityDays * DAY);
    await this.sealer.noteRetention(horizon);
    await this.partitions.dropBefore(horizon);
    await this.tallies.forgetBefore(horizon);
  }
}
