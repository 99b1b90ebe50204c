import { isDeepStrictEqual } from 'node:util';
import { Catalogue, command, type CallContext } from '@stagedoor/gate';
import { Id, notFound, Nothing, Refusal } from '@stagedoor/kernel';
import { Like } from 'typeorm';
import { z } from 'zod';
import { MOST_TOOLS, type OfferedTool } from '../upstream/offers';
import { MANAGING, whichSource } from './adding';
import { inspectionOf } from './inspection';
import { compare, pinTools } from './pinning';
import { sourceIn, sources } from './source';
import { SourceSwitched, ToolClass, ToolsClassed } from './source.events';
import { ToolNameRow } from './source.view';

async function pinAs(
  id: string,
  tools: OfferedTool[],
  dropped: string[],
  offered: OfferedTool[],
  { work, db, use }: CallContext,
): Promise<void> {
  const { namespace } = await sourceIn(work, work.origin.channel ?? '', id);
  const rivals = await db.findBy(ToolNameRow, { name: Like(`${namespace}%`) });
  const taken = new Set(
    [...rivals, ...use(Catalogue).openTo('app', 'person', 'visitor', 'automation')].map(({ name }) => name),
  );
  await work.change(sources, id, pinTools(tools, dropped, taken));
  await work.change(sources, id, compare(offered));
}

const enableSource = command({
  name: 'source_enable',
  title: 'Switch a source on',
  summary:
    'Pin a source’s tools as they were last inspected, and offer them to the connections that have picked it.',
  input: z.strictObject(whichSource),
  output: Nothing,
  guard: MANAGING,
  callers: ['person'],
  async handle({ channel, source: id }, context) {
    const { work, db } = context;
    const source = await sourceIn(work, channel, id);
    if (source.enabled) return {};
    const { status, detail, tools } = await inspectionOf(db, id, source);
    if (status !== 'ok')
      throw new Refusal('conflict', `${source.namespace} cannot be switched on yet. ${detail}`);
    const sound = tools.filter(({ flaw }) => !flaw);
    await pinAs(
      id,
      sound,
      [...source.pins.keys()].filter((name) => !sound.some((tool) => tool.name === name)),
      tools,
      context,
    );
    await work.change(sources, id, () => [SourceSwitched({ enabled: true })]);
    return {};
  },
});

const acceptTools = command({
  name: 'source_accept',
  title: 'Accept changed and new tools',
  summary:
    'Pin the definitions with these digests, as `source_get` showed them. A changed tool that was classed as read is a write again.',
  input: z.strictObject({ ...whichSource, digests: z.array(Id).min(1).max(MOST_TOOLS) }),
  output: Nothing,
  guard: MANAGING,
  callers: ['person'],
  async handle({ channel, source: id, digests }, context) {
    const { tools } = await inspectionOf(context.db, id, await sourceIn(context.work, channel, id));
    const accepted = tools.filter(({ digest, flaw }) => !flaw && digests.includes(digest));
    if (accepted.length < new Set(digests).size)
      throw new Refusal('conflict', 'A tool has changed again since you looked. Look at it anew.');
    await pinAs(id, accepted, [], tools, context);
    return {};
  },
});

const classTools = command({
  name: 'source_class_tools',
  title: 'Class tools',
  summary:
    'Class some of a source’s tools, by its own names for them, as read, write or high-risk, or hide them.',
  input: z.strictObject({
    ...whichSource,
    tools: z.array(z.strictObject({ name: z.string().max(200), class: ToolClass })).max(MOST_TOOLS),
  }),
  output: Nothing,
  guard: MANAGING,
  callers: ['person'],
  async handle({ channel, source: id, tools }, { work, db }) {
    const source = await sourceIn(work, channel, id);
    const offered = (await inspectionOf(db, id, source)).tools;
    const known = new Map([...offered, ...source.pins.values()].map(({ name, digest }) => [name, digest]));
    const unknown = tools.find(({ name }) => !known.has(name));
    if (unknown) throw notFound(`tool as “${unknown.name}” in this source`);
    await work.change(sources, id, () =>
      ToolClass.options.flatMap((kind) => {
        const classed = tools
          .filter((tool) => tool.class === kind)
          .map(({ name }) => ({ name, digest: known.get(name) ?? '' }))
          .filter(
            ({ name, digest }) => !isDeepStrictEqual(source.classes.get(name), { class: kind, digest }),
          );
        return classed.length > 0 ? [ToolsClassed({ tools: classed, class: kind })] : [];
      }),
    );
    return {};
  },
});

export const toolOperations = [enableSource, acceptTools, classTools];
