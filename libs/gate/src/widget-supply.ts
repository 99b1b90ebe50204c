import type { Work } from '@stagedoor/journal';
import type { Need } from '@stagedoor/kernel';

/** What automations and extensions have to know of widgets. It checks no right: the caller demands `needsOf` first. */
export abstract class WidgetSupply {
  /** Refuses settings that are not a widget's. */
  abstract needsOf(settings: unknown): Need[];
  /** Makes a widget or, if it is still there, brings it up to date. Resolves with its id. */
  abstract put(
    work: Work,
    channel: string,
    id: string | undefined,
    title: string,
    settings: unknown,
  ): Promise<string>;
  abstract isIn(work: Work, channel: string, id: string): Promise<boolean>;
  abstract remove(work: Work, id: string): Promise<void>;
}
