import { Sessions } from '@stagedoor/accounts';
import { Catalogue, command, query } from '@stagedoor/gate';
import { newId } from '@stagedoor/journal';
import { ALL_GROUPS, channelNotFound, Id, isHighRisk, notFound } from '@stagedoor/kernel';
import { z } from 'zod';
import { connections, consent } from '../connection/connection';
import { ConsentDenied } from '../connection/connection.events';
import { ConsentRequests } from './consent-requests';
import { ConsentOffer, obstacleIn, offer } from './consent.offer';

const Redirect = z.object({
  redirect: z.string().describe('For the browser that began the request to follow.'),
});

export const getConsent = query({
  name: 'consent_get',
  title: 'Show a consent request',
  summary: 'Show which app is asking, and the channels and permission groups that you can give it.',
  input: z.strictObject({ request: Id }),
  output: ConsentOffer,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ request }, { use, authorities }) {
    const seats = authorities.flatMap((authority) => authority.seats);
    return offer(await use(ConsentRequests).find(request), seats, use(Catalogue));
  },
});

export const allowConsent = command({
  name: 'consent_allow',
  title: 'Allow an app in',
  summary:
    'Connect the app that is asking. A high-risk group needs `identity_confirm` for this request first.',
  input: z.strictObject({
    request: Id,
    groups: z.array(z.enum(ALL_GROUPS)).min(1, 'choose at least one group').max(100),
    channels: z
      .array(z.strictObject({ id: Id, write: z.boolean(), sources: z.array(Id).optional() }))
      .min(1, 'choose at least one channel')
      .max(100, 'a connection reaches at most 100 channels')
      .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'names a channel twice'),
  }),
  output: Redirect,
  guard: 'no-channel',
  callers: ['person'],
  async handle(input, { work, use, person, browser, authorities }) {
    const requests = use(ConsentRequests);
    const request = await requests.find(input.request);
    const groups = ALL_GROUPS.filter((name) => input.groups.includes(name));

    const seats = authorities.flatMap((authority) => authority.seats);
    for (const { id, sources = [] } of input.channels) {
      const seat = seats.find(({ channel }) => channel === id);
      const obstacle = seat ? obstacleIn(seat) : channelNotFound(false);
      if (obstacle) throw obstacle;
      if (sources.length > 0) throw notFound('source');
    }
    if (isHighRisk(groups)) await use(Sessions).requireConfirmation(browser, request.id);

    const id = newId();
    work.attribute({ connection: id });
    await work.change(
      connections,
      id,
      consent({ ...request, owner: person, groups, channels: input.channels }),
    );
    const result = { login: { accountId: person }, consent: { grantId: id } };
    return { redirect: requests.answer(work, { ...request, scopes: groups }, result) };
  },
});

export const denyConsent = command({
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
    work.record(ConsentDenied({ app: request.app, returnsTo: request.returnsTo }));
    const result = { error: 'access_denied', error_description: 'The user denied the request.' };
    return { redirect: requests.answer(work, request, result) };
  },
});
