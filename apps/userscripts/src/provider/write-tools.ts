import { z } from 'zod';
import {
  conflictWith,
  namesakeOf,
  requireScript,
  save,
  setRemoved,
  switchScripts,
  type Agent,
} from '../library/library';
import { applyEdits } from '../script/edits';
import { prepare, prepareFrom } from '../script/prepare';
import { Failure, isActive, type Script } from '../script/script';
import { runtimeState, summaryOf } from './shapes';
import { tool } from './tool';

const annotations = { readOnlyHint: false, destructiveHint: false };
const REVIEW =
  'If reviewRequired comes back true, the script is off until the user has reviewed it in Stagedoor Userscripts.';

const Edits = z
  .array(z.object({ oldText: z.string(), newText: z.string() }))
  .min(1)
  .max(20);
const target = {
  id: z.string(),
  expectedCodeHash: z
    .string()
    .optional()
    .describe('The codeHash that you read, so that a newer change is not lost.'),
};

async function saved(script: Script): Promise<Record<string, unknown>> {
  return {
    reviewRequired: script.review !== undefined,
    script: await summaryOf(script),
    warnings: script.warnings,
    effectiveOnNextLoad: isActive(script),
  };
}

const setEnabled = tool({
  name: 'set_enabled',
  description: 'Switch userscripts on or off. One that awaits review cannot be switched on.',
  annotations: { ...annotations, idempotentHint: true },
  input: z.object({ ids: z.array(z.string()).min(1).max(50), enabled: z.boolean() }),
  run: async ({ ids, enabled }) => ({
    ...(await switchScripts(ids, enabled)),
    runtime: await runtimeState(),
  }),
});

const create = tool({
  name: 'create',
  description: `Create a userscript. Its ==UserScript== header needs @name and should have a narrow @match. GM functions need @grant, and GM_xmlhttpRequest also @connect. ${REVIEW}`,
  annotations,
  input: z.object({
    code: z.string(),
    sourceUrl: z.string().optional().describe('The base of relative @require and @resource addresses.'),
    enabled: z.boolean().default(true),
  }),
  async run({ enabled, ...draft }, agent) {
    const source = await prepare(draft, true);
    return saved(await save(source, { origin: 'agent', enabled, agent: await agent() }));
  },
});

const Change = z.object({
  ...target,
  code: z.string().optional(),
  edits: Edits.optional(),
  selfMetadata: z
    .record(z.string(), z.array(z.string()))
    .optional()
    .describe('Tags that replace the header’s, such as {"match": ["https://example.com/*"]}.'),
});

async function changeScript(
  { id, expectedCodeHash, code, edits, selfMetadata }: z.output<typeof Change>,
  agent: () => Promise<Agent>,
): Promise<Record<string, unknown>> {
  if (code === undefined ? !edits && !selfMetadata : edits)
    throw new Failure('INVALID_INPUT', 'Give either code or edits, or only selfMetadata.');
  const over = await requireScript(id);
  if (![undefined, over.codeHash].includes(expectedCodeHash)) throw conflictWith(over);
  const edited = edits && applyEdits(over.code, edits);
  const overrides =
    selfMetadata &&
    Object.fromEntries(
      Object.entries(selfMetadata).map(([tag, values]) => [tag.replace(/^@/, '').toLowerCase(), values]),
    );
  const source = await prepare(
    { ...over, code: edited?.code ?? code ?? over.code, overrides: overrides ?? over.overrides },
    true,
  );
  return { ...(await saved(await save(source, { over, agent: await agent() }))), applied: edited?.applied };
}

const edit = tool({
  name: 'edit',
  description: `Replace parts of a userscript, all or none. Each oldText must fit one place. ${REVIEW}`,
  annotations,
  input: z.object({ ...target, edits: Edits }),
  run: changeScript,
});

const update = tool({
  name: 'update',
  description: `Give a userscript new code, or apply edits to it. ${REVIEW}`,
  annotations,
  input: Change,
  run: changeScript,
});

const install = tool({
  name: 'install',
  description: `Install a userscript from a public http or https address. ${REVIEW}`,
  annotations: { ...annotations, openWorldHint: true },
  input: z.object({
    url: z.string(),
    enabled: z.boolean().optional(),
    replaceCodeHash: z
      .string()
      .optional()
      .describe('The codeHash of the installed script that it is to replace.'),
  }),
  async run({ url, enabled, replaceCodeHash }, agent) {
    const source = await prepareFrom(url, true);
    const over = await namesakeOf(source);
    if (!over && replaceCodeHash !== undefined)
      throw new Failure('NOT_FOUND', 'No script of this name is installed, so none can be replaced.');
    if (over && over.codeHash !== replaceCodeHash)
      throw new Failure(
        'CONFLICT',
        'A script of this name is installed. To replace it, give its codeHash as replaceCodeHash.',
        { existing: await summaryOf(over) },
      );
    return {
      ...(await saved(await save(source, { over, origin: 'url', enabled, agent: await agent() }))),
      updated: over !== undefined,
    };
  },
});

const trash = tool({
  name: 'delete',
  description: 'Move a userscript to the trash. Only the user can erase it.',
  annotations: { ...annotations, idempotentHint: true, destructiveHint: true },
  input: z.object({ id: z.string() }),
  run: async ({ id }) =>
    (await setRemoved(id, true)).changed
      ? { trashed: true, id }
      : { trashed: false, alreadyRemoved: true, id },
});

const restore = tool({
  name: 'restore',
  description: 'Bring a userscript back from the trash. It comes back switched off.',
  annotations: { ...annotations, idempotentHint: true },
  input: z.object({ id: z.string() }),
  async run({ id }) {
    const { script, changed } = await setRemoved(id, false);
    return changed
      ? { restored: true, ...(await saved(script)) }
      : { restored: false, alreadyActive: true, id };
  },
});

export const WRITE_TOOLS = [setEnabled, create, edit, update, install, trash, restore];
