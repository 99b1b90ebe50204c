import { command, Settings, type CallContext } from '@stagedoor/gate';
import { ChannelRef, Id, notFound, Nothing, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { SignInRow } from '../sign-in/sign-ins';
import { addSource, MANAGING, obstacleToAdding, whichSource } from './adding';
import { EVERYONE, viewerOf } from './dialler';
import { Address, Endpoints, HeaderSet, OAuthClient, type Endpoint } from './endpoint';
import { InspectionRow } from './inspection';
import { Inspector } from './inspector';
import { Namespace } from './names';
import { removeSource } from './removal';
import { sourceIn, sources } from './source';
import { CredentialsChanged, SignInRequired, SourceSwitched } from './source.events';

async function addOne(
  context: CallContext,
  channel: string,
  namespace: string,
  endpoint: Endpoint,
): Promise<{ id: string }> {
  const obstacle = await obstacleToAdding(context, channel, namespace);
  if (obstacle) throw new Refusal('conflict', obstacle);
  return { id: await addSource(context, namespace, endpoint) };
}

const addServer = command({
  name: 'source_add',
  title: 'Add a source',
  summary: 'Look at an MCP server and add it, switched off. `source_get` has its status and its tools.',
  input: z.strictObject({
    channel: ChannelRef,
    namespace: Namespace,
    url: Address,
    headers: HeaderSet.default({}),
  }),
  output: z.object({ id: z.string() }),
  guard: MANAGING,
  guardNote: 'Only an admin’s address may be private.',
  callers: ['person'],
  handle: ({ channel, namespace, ...endpoint }, context) =>
    addOne(context, channel, namespace, { ...endpoint, trusted: context.isAdmin }),
});

const addProgram = command({
  name: 'source_add_program',
  title: 'Add a program as a source',
  summary: 'Add one of the stdio servers that the operator’s file names, switched off.',
  input: z.strictObject({ channel: ChannelRef, namespace: Namespace, program: Id }),
  output: z.object({ id: z.string() }),
  guard: MANAGING,
  guardNote: 'And being an admin.',
  callers: ['person'],
  handle({ channel, namespace, program }, context) {
    if (!context.isAdmin)
      throw new Refusal('role_lacks_right', 'Only an admin of this Stagedoor can add a program.');
    if (!context.use(Settings).sources.programs.has(program))
      throw notFound('program in STAGEDOOR_STDIO_SERVERS');
    return addOne(context, channel, namespace, { program });
  },
});

const inspectSource = command({
  name: 'source_inspect',
  title: 'Look at a source again',
  summary: 'Connect to a source now, and note its status and its tools.',
  input: z.strictObject(whichSource),
  output: Nothing,
  guard: MANAGING,
  callers: ['person'],
  async handle({ channel, source: id }, { work, use, once, person }) {
    const source = await sourceIn(work, channel, id);
    const viewer = viewerOf(source, person);
    const inspection = await once('look', async () =>
      use(Inspector).look(id, await use(Endpoints).of(id), viewer),
    );
    const takesOver = inspection.status === 'ok' && source.inspector !== null && source.inspector !== person;
    if (takesOver) await work.change(sources, id, () => [SignInRequired({})]);
    await use(Inspector).note(work, id, viewer, inspection);
    return {};
  },
});

const setCredentials = command({
  name: 'source_set_credentials',
  title: 'Replace a source’s credentials',
  summary:
    'Replace a source’s headers, and the OAuth client that it may need. Everyone’s sign-in to it is forgotten.',
  input: z.strictObject({ ...whichSource, headers: HeaderSet.default({}), client: OAuthClient.optional() }),
  output: Nothing,
  guard: MANAGING,
  callers: ['person'],
  async handle({ channel, source, headers, client }, { work, use, once }) {
    await sourceIn(work, channel, source);
    const endpoint = { ...(await use(Endpoints).httpOf(source)), headers, client };
    await work.change(sources, source, () => [CredentialsChanged({})]);
    use(Endpoints).save(work, source, endpoint);
    work.write(async (db) => {
      await db.delete(SignInRow, { source });
      await db.delete(InspectionRow, { source });
    });
    await use(Inspector).note(
      work,
      source,
      EVERYONE,
      await once('look', () => use(Inspector).look(source, endpoint, EVERYONE)),
    );
    return {};
  },
});

const disableSource = command({
  name: 'source_disable',
  title: 'Switch a source off',
  summary: 'Take a source’s tools out of every app’s list, and refuse its next call.',
  input: z.strictObject(whichSource),
  output: Nothing,
  guard: MANAGING,
  callers: ['person'],
  async handle({ channel, source }, { work }) {
    if ((await sourceIn(work, channel, source)).enabled)
      await work.change(sources, source, () => [SourceSwitched({ enabled: false })]);
    return {};
  },
});

const dropSource = command({
  name: 'source_remove',
  title: 'Remove a source',
  summary: 'Remove a source with its credentials and everyone’s sign-in to it, and free its namespace.',
  input: z.strictObject(whichSource),
  output: Nothing,
  guard: MANAGING,
  callers: ['person'],
  async handle({ channel, source }, { work }) {
    await sourceIn(work, channel, source);
    await removeSource(work, source);
    return {};
  },
});

export const sourceOperations = [
  addServer,
  addProgram,
  inspectSource,
  setCredentials,
  disableSource,
  dropSource,
];
