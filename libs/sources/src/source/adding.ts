import type { CallContext } from '@stagedoor/gate';
import { newId } from '@stagedoor/journal';
import { ChannelRef, Id } from '@stagedoor/kernel';
import { EVERYONE } from './dialler';
import { Endpoints, type Endpoint } from './endpoint';
import { Inspector } from './inspector';
import { sources } from './source';
import { SourceAdded } from './source.events';
import { SourceRow } from './source.view';

const MOST_SOURCES = 50;

export const MANAGING = { permission: 'sources:manage', feature: 'feature:sources' } as const;

export const whichSource = { channel: ChannelRef, source: Id };

/** Why a source cannot be added, with `adding` others in the same call. */
export async function obstacleToAdding(
  { db }: CallContext,
  channel: string,
  namespace: string,
  adding = 0,
): Promise<string | undefined> {
  if (await db.existsBy(SourceRow, { namespace }))
    return `The namespace ${namespace} is taken. Choose another.`;
  const full = (await db.countBy(SourceRow, { channel })) + adding >= MOST_SOURCES;
  return full ? `A channel has at most ${MOST_SOURCES} sources.` : undefined;
}

/** Looks at a server and adds it, switched off, whatever its status. */
export async function addSource(
  { work, use, once }: CallContext,
  namespace: string,
  endpoint: Endpoint,
): Promise<string> {
  const id = newId();
  const inspection = await once(`look ${namespace}`, () => use(Inspector).look(id, endpoint, EVERYONE));
  const stdio = 'program' in endpoint;
  await work.change(sources, id, () => [
    SourceAdded({ namespace, stdio, place: stdio ? endpoint.program : new URL(endpoint.url).host }),
  ]);
  use(Endpoints).save(work, id, endpoint);
  await use(Inspector).note(work, id, EVERYONE, inspection);
  return id;
}
