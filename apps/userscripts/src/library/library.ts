import { reconcile } from '../runtime/registrations';
import { syntaxErrorIn } from '../script/prepare';
import { Failure, type Script, type Source } from '../script/script';
import { allScripts, noteError, runs, scripts, values } from './shelves';

/** An agent, and whether what it writes awaits review. Without one, the user acts. */
export interface Agent {
  readonly id: string;
  readonly reviewed: boolean;
}

/** One change at a time, over the worker and all pages. It returns once Chrome has been told. */
function change<Result>(act: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request('library', async () => {
    const result = await act();
    await reconcile();
    return result;
  });
}

async function put(script: Script): Promise<Script> {
  await scripts.of(script.id).write(script);
  return script;
}

export async function requireScript(id: string): Promise<Script> {
  const script = await scripts.of(id).read();
  if (!script) throw new Failure('NOT_FOUND', 'There is no such script.', { id });
  return script;
}

export function conflictWith({ id, codeHash, updatedAt }: Script): Failure {
  return new Failure('CONFLICT', 'The script has changed meanwhile. Open it again.', {
    id,
    currentCodeHash: codeHash,
    currentUpdatedAt: updatedAt,
  });
}

/** The script as it is now, if its source is still the one that was seen. */
async function requireUnchanged(seen: Script): Promise<Script> {
  const script = await requireScript(seen.id);
  if (script.revision !== seen.revision) throw conflictWith(script);
  return script;
}

export async function namesakeOf({ header }: Source): Promise<Script | undefined> {
  return (await allScripts()).find(
    (one) => one.header.name === header.name && one.header.namespace === header.namespace,
  );
}

interface Saving {
  /** The script as it was when the change was begun. */
  readonly over?: Script;
  readonly origin?: Script['origin'];
  readonly enabled?: boolean;
  readonly agent?: Agent;
}

export function save(source: Source, { over, origin = 'editor', enabled, agent }: Saving): Promise<Script> {
  return change(async () => {
    const before = over && (await requireUnchanged(over));
    if (before?.removed && agent)
      throw new Failure('REMOVED', 'The script is in the trash. Restore it first.', { id: before.id });
    const namesake = await namesakeOf(source);
    if (namesake && namesake.id !== before?.id)
      throw new Failure(
        'script.duplicate',
        `A script with this @name and @namespace exists${namesake.removed ? ', in the trash' : ''}.`,
        { params: { id: namesake.id } },
      );

    const lastSeen = before?.review ? before.review.before : before;
    const review =
      agent && (agent.reviewed || before?.review) ? { by: agent.id, before: lastSeen } : before?.review;
    const id = before?.id ?? crypto.randomUUID();
    await noteError(id, syntaxErrorIn(source.code));
    return put({
      ...source,
      id,
      review,
      revision: crypto.randomUUID(),
      origin: before?.origin ?? origin,
      enabled: !review && (enabled ?? (before?.removed === false ? before.enabled : true)),
      removed: false,
      updatedAt: Date.now(),
    });
  });
}

/** Nobody switches on what awaits review, except by `approve`. What is in the trash counts as missing. */
export function switchScripts(
  ids: readonly string[],
  enabled: boolean,
): Promise<{ updated: string[]; missing: string[] }> {
  return change(async () => {
    const found = (await allScripts()).filter(({ id, removed }) => ids.includes(id) && !removed);
    const pending = found.filter(({ review }) => review).map(({ id }) => id);
    if (enabled && pending.length > 0)
      throw new Failure(
        'REVIEW_REQUIRED',
        'Only the user can switch on a script that awaits review, in Stagedoor Userscripts. Nothing was changed.',
        { ids: pending },
      );
    for (const script of found) await put({ ...script, enabled });
    const updated = found.map(({ id }) => id);
    return { updated, missing: ids.filter((id) => !updated.includes(id)) };
  });
}

/** Of the revision that the user was shown, and no later one. */
export function approve(shown: Script): Promise<Script> {
  return change(async () => put({ ...(await requireUnchanged(shown)), review: undefined, enabled: true }));
}

/** Puts a script back as it was before any agent changed it. One that an agent made goes to the trash. */
export function reject(shown: Script): Promise<Script> {
  return change(async () => {
    const script = await requireUnchanged(shown);
    const before = script.review?.before;
    await noteError(script.id, before && syntaxErrorIn(before.code));
    return put(before ? { ...before, updatedAt: Date.now() } : { ...script, removed: true });
  });
}

export function setRemoved(id: string, removed: boolean): Promise<{ script: Script; changed: boolean }> {
  return change(async () => {
    const before = await requireScript(id);
    // What was thrown away does not start to run by coming back.
    const script = before.removed === removed ? before : await put({ ...before, removed, enabled: false });
    return { script, changed: script !== before };
  });
}

export function erase(id: string): Promise<void> {
  return change(async () => {
    for (const shelf of [scripts, runs, values]) await shelf.of(id).remove();
  });
}
