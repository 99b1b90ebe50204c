import { Confirmations, Notifier, personIn, type Message } from '@stagedoor/accounts';
import { command, query, type CallContext } from '@stagedoor/gate';
import { newId } from '@stagedoor/journal';
import { ALL_GROUPS, GROUPS, Id, isHighRisk, pages, Refusal, type GroupName } from '@stagedoor/kernel';
import { z } from 'zod';
import { appIn } from '../app/app';
import { connections } from '../connection/connection';
import { ConsentDenied } from '../connection/connection.events';
import { consent, MOST_CHANNELS, revoke } from '../connection/connection.rules';
import { endConnection } from '../ending/end-connection';
import { Leftover } from '../leftovers/leftover';
import { Leftovers } from '../leftovers/leftovers';
import { Registrations } from '../oauth/registrations';
import { destinationOf } from './claims';
import { ConsentRequests, type ConsentRequest } from './consent-requests';
import { ConsentOffer, offer, requireEligible } from './consent.offer';
import { SourceDirectory } from './source-directory';
import { inheritanceOf, inheritCaution, type Choice } from './succession';

const Redirect = z.object({
  redirect: z.string().describe('For the browser that began the request to follow.'),
});

const Groups = z.array(z.enum(ALL_GROUPS)).max(100);
const Channels = z
  .array(z.strictObject({ id: Id, write: z.boolean(), sources: z.array(Id).max(100).optional() }))
  .max(MOST_CHANNELS, `a connection reaches at most ${MOST_CHANNELS} channels`)
  .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'names a channel twice');
const Replace = z
  .array(Id)
  .max(100)
  .default([])
  .describe('Your connections to this app that the new one replaces.');

const getConsent = query({
  name: 'consent_get',
  title: 'Show a consent request',
  summary: 'Show which app is asking, and the channels and permission groups that you can give it.',
  input: z.strictObject({ request: Id }),
  output: ConsentOffer,
  guard: 'no-channel',
  callers: ['person'],
  handle: async ({ request }, context) => offer(await context.use(ConsentRequests).find(request), context),
});

const previewConsent = query({
  name: 'consent_preview',
  title: 'Show what a consent would carry over',
  summary:
    'List what runs on the connections to be replaced, and which of it a choice of groups and channels covers.',
  input: z.strictObject({ request: Id, groups: Groups, channels: Channels, replace: Replace }),
  output: z.object({ leftovers: z.array(Leftover.extend({ covered: z.boolean() })) }),
  guard: 'no-channel',
  callers: ['person'],
  async handle({ request, ...choice }, context) {
    const { app } = await context.use(ConsentRequests).find(request);
    return { leftovers: await inheritanceOf(app, choice, context) };
  },
});

const allowConsent = command({
  name: 'consent_allow',
  title: 'Allow an app in',
  summary:
    'Connect the app that is asking. A high-risk group needs `identity_confirm` for this request first.',
  input: z.strictObject({
    request: Id,
    groups: Groups.min(1, 'choose at least one group'),
    channels: Channels.min(1, 'choose at least one channel'),
    replace: Replace,
    carryOver: z
      .boolean()
      .default(true)
      .describe('Whether what they left goes on, where the new rights cover it.'),
  }),
  output: Redirect,
  guard: 'no-channel',
  callers: ['person'],
  async handle(input, context) {
    const { work, use, person, browser, seats } = context;
    const request = await use(ConsentRequests).find(input.request);
    const { blocked, blocks } = await appIn(work, request.app);
    if (blocked) throw new Refusal('app_blocked', 'An admin has blocked this app.');
    for (const { id, sources = [] } of input.channels) {
      requireEligible(seats, id);
      await use(SourceDirectory).require(work, id, sources);
    }
    const groups = ALL_GROUPS.filter((name) => input.groups.includes(name));
    if (isHighRisk(groups)) await use(Confirmations).require(browser, request.id);

    const id = newId();
    const counts = { blocks: blocks.length, lockouts: (await personIn(work, person)).lockouts.length };
    work.attribute({ connection: id });
    await work.change(
      connections,
      id,
      consent({ ...request, ...counts, owner: person, groups, channels: input.channels }),
    );
    await use(Notifier).tell(work, welcome(id, person, request, groups));
    await inheritCaution(work, id, input.replace);
    await succeed(request.app, input, context);
    use(Registrations).keep(work, request.app);

    const result = { login: { accountId: person }, consent: { grantId: id } };
    return { redirect: use(ConsentRequests).answer(work, { ...request, scopes: groups }, result) };
  },
});

function welcome(
  id: string,
  to: string,
  { appName, redirect }: ConsentRequest,
  groups: GroupName[],
): Message {
  const allowed = groups.map((name) => GROUPS[name].title).join(', ');
  return {
    to,
    kind: 'connection_made',
    title: `“${appName}” was connected`,
    text: `It returns to ${destinationOf(redirect).returnsTo}, and was allowed: ${allowed}. If you did not connect it, choose This wasn’t me.`,
    page: pages.connection(id),
    connections: [id],
  };
}

/** Hands what is covered to the connection that the work is attributed to, and ends those that it replaces. */
async function succeed(
  app: string,
  choice: Choice & { carryOver: boolean },
  context: CallContext,
): Promise<void> {
  const { work, use } = context;
  for (const leftover of await inheritanceOf(app, choice, context)) {
    if (!choice.carryOver || !leftover.covered) continue;
    work.attribute({ channel: leftover.channel });
    await use(Leftovers).runningKindOf(leftover).carryOver(work, leftover.id, leftover.from);
  }
  // The app still has these whatever is ticked, so its next disconnect must offer them.
  for (const from of new Set(choice.replace)) {
    for (const leftover of (await use(Leftovers).all(from)).filter(({ state }) => state === 'standing')) {
      work.attribute({ channel: leftover.channel });
      await use(Leftovers).standingKindOf(leftover).carryOver(work, leftover.id, from);
    }
  }
  for (const connection of choice.replace) {
    work.attribute({ connection, channel: null });
    await endConnection(work, connection, revoke('replaced'));
  }
}

const denyConsent = command({
  name: 'consent_deny',
  title: 'Turn an app away',
  summary: 'Deny the app that is asking. It gets the OAuth error `access_denied`.',
  input: z.strictObject({ request: Id }),
  output: Redirect,
  guard: 'no-channel',
  callers: ['person'],
  async handle(input, { work, use }) {
    const requests = use(ConsentRequests);
    const request = await requests.find(input.request);
    work.record(ConsentDenied({ app: request.app, ...destinationOf(request.redirect) }));
    const result = { error: 'access_denied', error_description: 'The user denied the request.' };
    return { redirect: requests.answer(work, request, result) };
  },
});

export const consentOperations = [getConsent, previewConsent, allowConsent, denyConsent];
