import { Injectable } from '@nestjs/common';
import { Settings } from '@stagedoor/gate';
import { ActivityPartitions, Jobs } from '@stagedoor/journal';
import { DAY, HOUR, later, now } from '@stagedoor/kernel';

@Injectable()
export class Retention {
  constructor(
    private readonly partitions: ActivityPartitions,
    private readonly settings: Settings,
    jobs: Jobs,
  ) {
    jobs.sweep('activity-forget', HOUR, () => this.forgetOldActivity());
  }

  forgetOldActivity(): Promise<void> {
    return this.partitions.dropBefore(later(now(), -this.settings.activityDays * DAY));
  }
}
