import { effect, Outbound, OutboundError } from '@stagedoor/gate';
import { ChannelRef, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from '../node-type';

import { Data, runInTests } from '../settings';

const Url = z.url({ protocol: /^https?$/, error: 'must be an http or https address', abort: true });

/** Or a viewer could choose where it goes. */
const Address = Url.max(2000).refine((url) => {
  const { host, username, password } = new URL(url);
  return !/\{\{|%7B%7B/i.test(host + username + password);
}, 'can have variables only after its host');

export const sendWebhook = effect({
  name: 'webhook_send',
  title: 'Send a webhook',
  summary: 'POST a JSON body to an address.',
  input: z.strictObject({ channel: ChannelRef, url: Url, body: z.record(z.string(), z.unknown()) }),
  output: z.object({ answer: z.string() }),
  guard: { permission: 'automations:edit', feature: 'feature:automations' },
  callers: ['automation'],
  // A node that has not opted in does not get this far.
  inTests: () => true,
  undo: 'never',
  async handle({ url, body }, { use, call, test }) {
    const headers = {
      'Content-Type': 'application/json',
      'Stagedoor-Call': call,
      ...(test && { 'Stagedoor-Test': 'true' }),
    };
    const { status } = await use(Outbound)
      .send({ url, method: 'POST', headers, body: JSON.stringify(body), statusOnly: true })
      .catch((error: unknown) => {
        if (!(error instanceof OutboundError)) throw error;
        throw new Refusal(error.mayHaveArrived ? 'outcome_unknown' : 'effect_failed', error.message);
      });
    const answer = `${new URL(url).host} answered ${status}.`;
    // 303 says that the request was carried out, and where its result is (RFC 9110 §15.4.4).
    if (status > 299 && status !== 303) {
      const advice =
        status < 400 ? ' That redirect would lose the body. Use the address that it leads to.' : '';
      throw new Refusal('effect_failed', answer + advice);
    }
    return { answer };
  },
});

export const webhook = nodeType({
  type: 'webhook',
  title: 'Webhook',
  summary: 'POSTs JSON to an address.',
  settings: z.strictObject({
    url: Address,
    body: Data.optional().describe('The JSON to send. By default, the ids of the automation, run and node.'),
    runInTests,
  }),
  right: 'automations:edit',
  templates: { url: 'url', body: 'data' },
  action: {
    operation: () => sendWebhook,
    input: ({ url, body }, { automation, run, node }) => ({ url, body: body ?? { automation, run, node } }),
    result: ({ answer }) => ({ detail: String(answer) }),
    // A webhook's path is often its password.
    conceal: ({ url }) => ({ host: new URL(url).host }),
  },
});
