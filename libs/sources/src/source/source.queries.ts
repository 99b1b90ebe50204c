import type { Tool } from '@modelcontextprotocol/server';
import { query, Settings, type CallContext } from '@stagedoor/gate';
import { olderThan } from '@stagedoor/journal';
import { ChannelRef, listOf, paging, Time, toPage } from '@stagedoor/kernel';
import { stringify } from 'safe-stable-stringify';
import { z } from 'zod';
import { SignIns } from '../sign-in/sign-ins';
import type { OfferedTool } from '../upstream/offers';
import { MANAGING, whichSource } from './adding';
import { EVERYONE } from './dialler';
import { Endpoints } from './endpoint';
import { inspectionOf, InspectionRow, STATUSES } from './inspection';
import { classOf, sourceIn, type Pin, type Source } from './source';
import { ToolClass } from './source.events';
import { SourceRow } from './source.view';

const SourceSummary = z.object({
  id: z.string(),
  namespace: z.string(),
  place: z.string().describe('Its host, or the name of its program.'),
  stdio: z.boolean(),
  enabled: z.boolean(),
  status: z.enum(STATUSES),
  detail: z.string(),
  inspectedAt: Time,
  signedIn: z.boolean().nullable().describe('If each person signs in to it, whether you have.'),
  waiting: z.int().describe('How many tools wait to be accepted.'),
});

const ToolSummary = z.object({
  name: z.string(),
  exposedAs: z.string().nullable().describe('Its name at /mcp, once it is pinned.'),
  description: z.string(),
  class: ToolClass,
  classed: z.boolean(),
  suggestion: ToolClass.nullable().describe('What the source’s own hints come to.'),
  state: z.enum(['pinned', 'new', 'changed', 'gone', 'malformed']),
  flaw: z.string().nullable(),
  digest: z.string().nullable(),
  pinned: z.string().nullable().describe('If it has changed, its definition as it is pinned.'),
  offered: z.string().nullable().describe('If it is new or has changed, its definition now.'),
});

async function summarise(
  id: string,
  source: Source,
  { db, person, use }: CallContext,
): Promise<z.input<typeof SourceSummary>> {
  const where = { source: id, person: source.inspector ?? EVERYONE };
  const { status, detail, at } = await db.findOneOrFail(InspectionRow, {
    where,
    select: { source: true, person: true, status: true, detail: true, at: true },
  });
  return {
    ...source,
    id,
    status,
    detail,
    inspectedAt: at.toISOString(),
    signedIn: source.inspector === null ? null : await use(SignIns).has(id, person),
    waiting: source.drift.changed.length + source.drift.added.length,
  };
}

/** The specification's default is that a tool which writes is destructive, but saying nothing is no suggestion. */
function suggestionOf({ annotations: hints = {} }: Partial<Tool>): ToolClass | null {
  if (hints.readOnlyHint) return 'read';
  if (hints.destructiveHint === undefined) return null;
  return hints.destructiveHint ? 'high_risk' : 'write';
}

function stateOf(
  pin: Pin | undefined,
  offer: OfferedTool | undefined,
): z.output<typeof ToolSummary>['state'] {
  if (!offer) return 'gone';
  if (offer.flaw) return 'malformed';
  if (!pin) return 'new';
  return pin.digest === offer.digest ? 'pinned' : 'changed';
}

function describe(source: Source, name: string, offer: OfferedTool | undefined): z.input<typeof ToolSummary> {
  const pin = source.pins.get(name);
  const state = stateOf(pin, offer);
  const tool = offer ? (JSON.parse(offer.definition) as Partial<Tool>) : (pin?.tool ?? {});
  const shown = (definition: unknown): string => stringify(definition, null, 2) ?? '';
  return {
    name,
    state,
    exposedAs: pin?.exposedAs ?? null,
    description: tool.description ?? '',
    class: classOf(source, name, offer?.digest),
    classed: source.classes.get(name)?.class === classOf(source, name, offer?.digest),
    suggestion: suggestionOf(tool),
    flaw: offer?.flaw ?? null,
    digest: offer?.digest ?? null,
    pinned: state === 'changed' ? shown(pin?.tool) : null,
    offered: state === 'changed' || state === 'new' ? shown(tool) : null,
  };
}

const listSources = query({
  name: 'source_list',
  title: 'List sources',
  summary: 'List a channel’s sources with their status and, for an admin, the programs that can be added.',
  input: z.strictObject({ channel: ChannelRef, ...paging }),
  output: listOf(SourceSummary).extend({ programs: z.array(z.string()) }),
  guard: { permission: 'channel:read', feature: 'feature:sources' },
  callers: ['person'],
  async handle({ channel, ...page }, context) {
    const { db, work, use } = context;
    const { items, next } = toPage(await db.find(SourceRow, olderThan(page, { channel })), page.limit);
    return {
      items: await Promise.all(
        items.map(async ({ id }) => summarise(id, await sourceIn(work, channel, id), context)),
      ),
      next,
      programs: context.isAdmin ? [...use(Settings).sources.programs.keys()] : [],
    };
  },
});

const getSource = query({
  name: 'source_get',
  title: 'Show a source',
  summary:
    'Show a source with each of its tools, and how those differ from their pins. Of its headers, only the names.',
  input: z.strictObject(whichSource),
  output: SourceSummary.extend({ headerNames: z.array(z.string()), tools: z.array(ToolSummary) }),
  guard: MANAGING,
  callers: ['person'],
  async handle({ channel, source: id }, context) {
    const { db, work, use } = context;
    const source = await sourceIn(work, channel, id);
    const endpoint = await use(Endpoints).of(id);
    const offers = new Map((await inspectionOf(db, id, source)).tools.map((tool) => [tool.name, tool]));
    return {
      ...(await summarise(id, source, context)),
      headerNames: 'headers' in endpoint ? Object.keys(endpoint.headers) : [],
      tools: [...new Set([...offers.keys(), ...source.pins.keys()])].map((name) =>
        describe(source, name, offers.get(name)),
      ),
    };
  },
});

export const sourceQueries = [listSources, getSource];
