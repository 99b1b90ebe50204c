import type { Work } from '@stagedoor/journal';
import { notFound, type Decider, type Event, type Feature, type Right } from '@stagedoor/kernel';

/** What can be put on stream by a URL: an overlay, or a widget by itself. */
export interface Display {
  readonly channel: string;
  readonly title: string;
  readonly deleted: boolean;
}

export interface DisplayKind {
  readonly name: 'overlay' | 'widget';
  readonly decider: Decider<Display>;
  readonly reading: { readonly permission: Right; readonly feature: Feature };
  readonly editing: { readonly permission: Right; readonly feature: Feature };
}

/** An id from another channel reads as not found. */
export async function displayIn<State extends Display, E extends Event>(
  work: Work,
  kind: Decider<State, E>,
  channel: string,
  id: string,
): Promise<State> {
  const display = await work.load(kind, id);
  if (display?.channel !== channel || display.deleted) throw notFound(`${kind.name} in this channel`);
  return display;
}
