import { allScripts, runs } from '../library/shelves';
import { registered, UNAVAILABLE } from '../runtime/registrations';
import { isActive, type Script } from '../script/script';

const MOST_MATCHES = 24;

export async function summaryOf(script: Script): Promise<{ id: string } & Record<string, unknown>> {
  const { id, header, removed, review, code, codeHash, updatedAt } = script;
  const { name, namespace, version, description, tags, runAt, injectInto } = header;
  const matches = [...header.match, ...header.include];
  return {
    id,
    name,
    namespace,
    version,
    description,
    enabled: isActive(script),
    removed,
    pendingReview: review && true,
    tags,
    matches: matches.slice(0, MOST_MATCHES),
    matchesOmitted: matches.length > MOST_MATCHES ? matches.length - MOST_MATCHES : undefined,
    runAt,
    injectInto,
    codeSize: new Blob([code]).size,
    codeHash,
    updatedAt,
    lastError: (await runs.of(id).read()).lastError,
  };
}

/** Stagedoor looks for no updates by itself. */
export const UPDATE_STATE = 'idle';

export async function detailOf(script: Script): Promise<object> {
  const { id, header, origin, overrides, downloads } = script;
  const {
    author,
    homepage,
    updateUrl,
    antifeature,
    grant,
    connect,
    require,
    resource,
    match,
    include,
    exclude,
    excludeMatch,
  } = header;
  const files = [
    ...require.map((url) => ({ url, name: url, kind: 'require' })),
    ...resource.map((one) => ({ ...one, kind: 'resource' })),
  ];
  return {
    ...(await summaryOf(script)),
    ...(await runs.of(id).read()),
    author,
    homepage,
    origin,
    updateUrl,
    antifeature,
    grant,
    connect,
    require,
    resource: resource.map(({ name }) => name),
    match,
    include,
    exclude,
    excludeMatch,
    hasOverrides: Object.keys(overrides).length > 0,
    resources: files.map((file) => ({
      ...file,
      bytes: Uint8Array.fromBase64(downloads[file.url]?.base64 ?? '').length,
    })),
    updateState: UPDATE_STATE,
  };
}

export async function runtimeState(): Promise<object> {
  const [present, all] = [await registered(), await allScripts()];
  const registeredCount = all.filter(({ id }) => present?.some((one) => one.id === id)).length;
  return {
    userScriptsAvailable: present !== undefined,
    scriptsEnabled: present !== undefined,
    registeredCount,
    engineCount: (present?.length ?? 0) - registeredCount,
    lastCheckedAt: Date.now(),
    ...(!present && { lastError: UNAVAILABLE.message, lastErrorCode: UNAVAILABLE.code }),
  };
}
