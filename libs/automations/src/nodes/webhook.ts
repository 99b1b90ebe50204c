import { effect, Outbound, OutboundError } from '@stagedoor/gate';
import { ChannelRef, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from './node-type';

const BODY_KILOBYTES = 16;

const Address = z.url({ protocol: /^https?$/, error: 'must be an http or https address' }).max(2000);

const Body = z
  .record(z.string(), z.unknown())
  .refine(
    (body) => Buffer.byteLength(JSON.stringify(body)) <= BODY_KILOBYTES * 1024,
    `must be at most ${BODY_KILOBYTES} KB`,
  );

const sendWebhook = effect({
  name: 'webhook_send',
  title: 'Send a webhook',
  summary: 'POST a JSON body to an address.',
  input: z.strictObject({ channel: ChannelRef, url: Address, body: Body, runInTests: z.boolean() }),
  output: z.object({ answer: z.string() }),
  guard: { permission: 'automations:edit', feature: 'feature:automations' },
  callers: ['automation'],
  inTests: (_, { runInTests }) => runInTests,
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
  summary: 'POSTs JSON to an address. Needs the right automations:edit.',
  settings: z.strictObject({
    url: Address,
    body: Body.optional().describe('The JSON to send. By default, the ids of the automation, run and node.'),
    runInTests: z
      .boolean()
      .optional()
      .describe('Whether it is also sent in a run that a test event started.'),
  }),
  right: 'automations:edit',
  action: {
    operation: sendWebhook,
    input: ({ url, body, runInTests = false }, place) => ({ url, body: body ?? place, runInTests }),
    report: ({ answer }) => String(answer),
    // A webhook's path is often its password.
    conceal: ({ url }) => ({ host: new URL(url).host }),
  },
});
