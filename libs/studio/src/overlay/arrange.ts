import { isDeepStrictEqual } from 'node:util';
import { connectionIn } from '@stagedoor/connections';
import type { CallContext } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { pages, Refusal, type Need } from '@stagedoor/kernel';
import { displayUrls } from '../url/display-url';
import { mayRead } from '../url/urls';
import { needsToSee, widgets } from '../widget/widget';
import { displayIn } from './display';
import { OverlayArranged, overlays, placedOn, type Layer } from './overlay';

const MOST_LAYERS = 50;

/** Refuses to show more on an overlay than an app with its URL may read. */
export async function obstacleToShowing(
  work: Work,
  channel: string,
  id: string,
  needs: readonly Need[],
): Promise<Refusal | undefined> {
  for (const connection of (await work.load(displayUrls, id))?.recipients ?? []) {
    if (await mayRead(work, connection, channel, needs)) continue;
    const { appName } = await connectionIn(work, connection);
    return new Refusal(
      'conflict',
      `The overlay’s URL was given to “${appName}”, which may not read what this widget shows. A person has to rotate the URL first.`,
      { page: pages.overlay(channel, id) },
    );
  }
  return undefined;
}

/** Changes an overlay's layers. A widget that is new on it must be one that the caller, and each app with its URL, may see. */
export async function arrange(
  channel: string,
  id: string,
  change: (layers: Layer[]) => Layer[],
  { work, demand }: CallContext,
): Promise<void> {
  const before = (await placedOn(work, await displayIn(work, overlays, channel, id))).map(
    ({ layer }) => layer,
  );
  const layers = change(before);
  if (layers.length > MOST_LAYERS)
    throw new Refusal('invalid_input', `layers: an overlay has at most ${MOST_LAYERS}.`);
  if (new Set(layers.map(({ widget }) => widget)).size < layers.length)
    throw new Refusal('invalid_input', 'layers: a widget can be on an overlay only once.');

  for (const { widget } of layers.filter((layer) => !before.some((old) => old.widget === layer.widget))) {
    const needs = needsToSee(await displayIn(work, widgets, channel, widget));
    demand(needs);
    const obstacle = await obstacleToShowing(work, channel, id, needs);
    if (obstacle) throw obstacle;
  }
  if (!isDeepStrictEqual(before, layers))
    await work.change(overlays, id, () => [OverlayArranged({ layers })]);
}
