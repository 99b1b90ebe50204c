import { command, isLoopback, query, Settings } from '@stagedoor/gate';
import { Id, listOf, Name, Nothing, pageFrom, paging, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { instance, INSTANCE } from '../setup/instance';
import { Confirmations } from '../sign-in/confirmations';
import { PLATFORMS, returnPath } from './platforms';
import { SignInProviders } from './providers';

const Slug = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9][a-z0-9-]{0,39}$/, 'must be up to 40 letters, digits and dashes');

const Issuer = z
  .string()
  .trim()
  .max(500)
  .overwrite((url) => url.replace(/\/\.well-known\/openid-configuration$/, ''))
  .refine((url) => URL.parse(url)?.protocol === 'https:' || isLoopback(url), 'must be an HTTPS address');

const listProviders = query({
  name: 'admin_provider_list',
  title: 'List sign-in providers',
  summary: 'List the sign-in providers, each with the redirect address that it must be given.',
  input: z.strictObject(paging),
  output: listOf(
    z.object({
      id: z.string(),
      name: z.string(),
      issuer: z.string(),
      clientId: z.string(),
      redirect: z.string(),
    }),
  ),
  guard: 'admin',
  callers: ['person'],
  async handle(page, { work, use }) {
    const providers = (await work.load(instance, INSTANCE))?.providers ?? [];
    return pageFrom(
      providers.map((one) => ({ ...one, redirect: use(Settings).publicUrl + returnPath(one.id) })),
      page,
    );
  },
});

const storeProvider = command({
  name: 'admin_provider_save',
  title: 'Add or change a sign-in provider',
  summary:
    'Let people sign in with `twitch`, `google`, `discord` or, under an id of your choice with a name and an issuer, any OpenID Connect provider. Needs `identity_confirm`.',
  input: z.strictObject({
    provider: Slug,
    name: Name.optional(),
    issuer: Issuer.optional(),
    clientId: z.string().trim().min(1).max(500),
    clientSecret: z.string().trim().min(1).max(2000),
  }),
  output: Nothing,
  guard: 'admin',
  callers: ['person'],
  async handle({ provider: id, clientId, clientSecret, ...given }, { work, use, browser }) {
    const { name = id, issuer } = { ...PLATFORMS[id], ...given };
    if (issuer === undefined) throw new Refusal('invalid_input', 'issuer: is required.');
    await use(Confirmations).require(browser);
    await use(SignInProviders).save(work, { id, name, issuer, clientId }, clientSecret);
    return {};
  },
});

const dropProvider = command({
  name: 'admin_provider_remove',
  title: 'Remove a sign-in provider',
  summary:
    'Stop sign-ins with a provider. Linked accounts stay, and work again if it is added again. Needs `identity_confirm`.',
  input: z.strictObject({ provider: Id }),
  output: Nothing,
  guard: 'admin',
  callers: ['person'],
  async handle({ provider }, { work, use, browser }) {
    await use(Confirmations).require(browser);
    await use(SignInProviders).remove(work, provider);
    return {};
  },
});

export const providerOperations = [listProviders, storeProvider, dropProvider];
