import { OAuthApp } from '@stagedoor/testing/oauth-app';
import { PASSWORD, Person, tokenOf } from '@stagedoor/testing/person';
import { sql } from '@stagedoor/testing/store';
import { Caller } from './caller';
import { CALLERS, inTurn, median, ratioOf, repeat, reportPeak, verdict } from './measure';
import { inVenue, mcpOf } from './venue';

const [ROUNDS, SECONDS, APPS_EACH] = [5, 3, 10];

/** What the AI & MCP page asks for when it opens. */
const PAGE = [
  ['session_get', {}],
  ['channel_list', { limit: 200 }],
  ['notice_list', { limit: 1 }],
  ['connection_list', {}],
  ['connection_list', { ended: true, limit: 5 }],
];

/** People with a channel each, who connect their apps by the whole OAuth flow. */
async function populate(server, channels) {
  const admin = await Person.setUp(server.setupLink);
  const apps = await Promise.all(Array.from({ length: APPS_EACH }, () => OAuthApp.register(server.url)));
  const [people, tokens] = [[], []];
  const join = async () => {
    while (people.length < channels) {
      const person = new Person(server.url);
      const email = `${people.push(person)}@example.com`;
      const { link } = await admin.call('admin_person_invite');
      await person.call('account_create', {
        invitation: tokenOf(link),
        name: 'Owner',
        email,
        password: PASSWORD,
      });
      const choice = { groups: ['read'], channels: [{ id: await person.createChannel(), write: false }] };
      for (const app of apps)
        tokens.push((await app.exchange(await app.authorize(person, choice))).access_token);
    }
  };
  await Promise.all(Array.from({ length: 4 }, join));
  return { people, tokens };
}

/** Every request is for the next connection or person, under the default rate limits. */
async function worldOf(venue, channels) {
  const env = await venue.store();
  const api = await venue.server(env, 'api');
  await venue.server(env, 'worker');
  const { people, tokens } = await populate(api, channels);
  await sql(env.DATABASE_URL, 'VACUUM ANALYZE');

  const [token, person] = [inTurn(tokens), inTurn(people)];
  const asking = (method, params, sign) => async (caller) => {
    const { body } = await caller.ask(method, params, token());
    if (!body.includes(sign)) throw new Error(`${method} was answered: ${body}`);
  };
  const call = asking('tools/call', { name: 'channel_list' }, 'Night Owls');
  const callers = (count) => Array.from({ length: count }, () => new Caller(mcpOf(api)));
  const openPage = async () => {
    const viewer = person();
    const answers = await Promise.all(PAGE.map(([operation, input]) => viewer.call(operation, input)));
    if (answers[3].items.length !== APPS_EACH) throw new Error('The page lacks a connection.');
  };
  const [first] = callers(1);
  for (let count = 0; count < tokens.length; count++) await call(first);
  return {
    pid: api.pid,
    Calls: () => repeat(callers(CALLERS), SECONDS, call),
    'tools/list': () => repeat(callers(4), SECONDS, asking('tools/list', {}, '"overlay_list"')),
    'The AI & MCP page': () => repeat([undefined], SECONDS, openPage),
  };
}

await inVenue(async (venue) => {
  const worlds = [await worldOf(venue, 100), await worldOf(venue, 1000)];
  const table = {};
  for (const load of ['Calls', 'tools/list', 'The AI & MCP page']) {
    const rounds = [[], []];
    for (const world of worlds) await world[load]();
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, world] of worlds.entries()) rounds[index].push(await world[load]());
    }
    const [tenth, whole] = rounds.map((results) => Math.round(median(results.map((one) => one['calls/s']))));
    const ratio = ratioOf(rounds[1], rounds[0], 'calls/s');
    table[`${load}, a second`] = {
      '1,000 connections': tenth,
      '10,000 connections': whole,
      ratio: `${ratio} ${verdict(parseFloat(ratio) >= 0.8, '0.8')}`,
    };
  }
  console.table(table);
  reportPeak(worlds[1].pid);
});
