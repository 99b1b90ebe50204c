import { createServer } from 'node:net';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { jsonSchemaOf } from '@stagedoor/gate';
import {
  discPng,
  FakeTwitch,
  furnish,
  graphOf,
  OAuthApp,
  PASSWORD,
  Receiver,
  Upstream,
  useServer,
} from '@stagedoor/testing';
import { badInput, sample } from '@stagedoor/testing/bad-values';
import { catalogue } from '../areas';

const [twitch, upstream] = [await FakeTwitch.start(), await Upstream.start()];
const receiver = await Receiver.start((_, response) => response.writeHead(404).end());
const rude = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
Object.assign(process.env, twitch.env);
const server = useServer({ STAGEDOOR_CALLS_PER_MINUTE: '1e6', STAGEDOOR_WRITES_PER_MINUTE: '1e6' }, 'api');
afterAll(() => Promise.all([upstream.stop(), receiver.close(), rude.close()]));

/** When one of these succeeds, those after it would find nothing to work on. */
const CLEARS_THE_SCENE =
  /delete|remove|uninstall|disconnect|disown|leave|transfer|_end|sign_out|pause|block|withh|disable|feature_set|person_update|set_(write|approval)|password_change|consent_(allow|deny)/;
let scene,
  scenes = 0,
  everything;

async function newScene() {
  const owner = await server.admin();
  const { assistant, ids } = await furnish(owner, upstream, 'Night Owls', `demo${scenes++}`);
  const { id: member } = await server.member(owner, ids.channel, 'viewer');
  const request = await (await OAuthApp.register(server.url)).ask(owner);
  const [{ id: notice }] = await owner.list('notice_list');
  await owner.confirm();
  const places = {
    host: '127.0.0.1',
    port: rude.address().port,
    url: receiver.url(),
    issuer: receiver.url(),
  };
  const known = {
    ...ids,
    ...places,
    member,
    person: member,
    request,
    notice,
    id: ids.channel,
    app: assistant.app.id,
  };
  const texts = {
    email: owner.email,
    password: PASSWORD,
    package: 'giveaway',
    base64: discPng().toString('base64'),
    color: '#ffffff',
    room: '#room',
    tool: 'echo',
  };
  return { owner, assistant, known: { ...known, ...texts } };
}

/** A refusal is itself put on record, and counts against a limit. Nothing else may change with it. */
beforeAll(async () => {
  const tables = await server.sql(
    `SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^(activity|uses|events|contents)'`,
  );
  const digests = tables.map(
    ({ name }) => `(SELECT sum(hashtext(whole::text)) FROM ${name} AS whole) AS ${name}`,
  );
  const statement = `SELECT (SELECT max(seq) FROM events) AS events, (SELECT count(*) FROM contents) AS contents, ${digests.join()}`;
  everything = async () => (await server.sql(statement))[0];
});

/** What went wrong: an error of ours, or a refusal that changed something. */
async function faultsOf({ name, callers, kind }, inputsFor) {
  await server.sql('DELETE FROM uses');
  const { owner, assistant, known } = (scene ??= await newScene());
  const faces = [
    ...new Set(
      callers.flatMap((caller) => ({ visitor: owner, person: owner, app: assistant })[caller] ?? []),
    ),
  ];
  const faults = [];
  let before = await everything();

  for (const [index, input] of inputsFor(known).entries()) {
    const refusal = await faces[index % faces.length].call(name, input).then(
      () => undefined,
      (error) => error,
    );
    if (!refusal && CLEARS_THE_SCENE.test(name)) scene = undefined;
    const after = kind === 'query' ? before : await everything();
    const changed = Object.keys(after).filter((table) => after[table] !== before[table]);
    const broke =
      refusal && (typeof refusal.code !== 'string' || refusal.message.includes('log has the cause'));
    if (broke || (refusal && changed.length > 0))
      faults.push({ input: JSON.stringify(input).slice(0, 500), answer: refusal.message, changed });
    before = after;
  }
  return faults;
}

it.each(catalogue.openTo('person', 'visitor', 'app').map((operation) => [operation.name, operation]))(
  '%s answers or refuses bad input, and a refusal changes nothing',
  async (name, operation) => {
    const inputsFor = (known) => sample(badInput(jsonSchemaOf(operation.input, 'input'), known), 8, name);

    expect(await faultsOf(operation, inputsFor)).toEqual([]);
  },
);

// By chance alone, hardly any graph would be whole enough for its settings to be looked at.
const nodeTypes = catalogue.get('automation_node_types').handle({}, { holds: () => true }).items;

it.each(nodeTypes.map(({ type, settings }) => [type, settings]))(
  'so does saving or trying a graph with bad settings for the node %s',
  async (type, schema) => {
    const graphsFor = (known) =>
      sample(badInput(schema, known), 4, type).map((settings, index) => ({
        channel: known.channel,
        ...(index % 4 === 0 ? graphOf([type, settings]) : graphOf(['manual'], [type, settings])),
      }));
    const namedFor = (known) => graphsFor(known).map((graph) => ({ name: 'Bell', ...graph }));

    expect(await faultsOf(catalogue.get('automation_create'), namedFor)).toEqual([]);
    expect(await faultsOf(catalogue.get('automation_dry_run'), graphsFor)).toEqual([]);
  },
);
