import { expect, it } from '@jest/globals';
import { Outbound, parseAllowedHost } from '@stagedoor/gate';
import { Receiver } from '@stagedoor/testing';
import { generateKeyPair, SignJWT } from 'jose';
import { PlatformClient } from './platform-client';
import { PLATFORMS } from './platforms';

// These platforms cannot run here. A server on loopback answers for each in the shape that its documents give.
const CHECKS = { state: 'state', nonce: 'nonce', verifier: 'v'.repeat(43) };
const { privateKey } = await generateKeyPair('RS256');

const idToken = (iss, claims) =>
  new SignJWT({ iss, aud: 'client', nonce: 'nonce', ...claims })
    .setProtectedHeader({ alg: 'RS256' })
    .setIssuedAt()
    .setExpirationTime('1h')
    .sign(privateKey);

const metadata = (issuer, authorization_endpoint, token_endpoint) => ({
  issuer,
  authorization_endpoint,
  token_endpoint,
  id_token_signing_alg_values_supported: ['RS256'],
  token_endpoint_auth_methods_supported: ['client_secret_post'],
});

const TWITCH = 'https://id.twitch.tv/oauth2';
const GOOGLE = 'https://accounts.google.com';
const ANSWERS = {
  [`${TWITCH}/.well-known/openid-configuration`]: metadata(TWITCH, `${TWITCH}/authorize`, `${TWITCH}/token`),
  [`${TWITCH}/token`]: {
    access_token: 'token',
    token_type: 'bearer',
    scope: ['openid'],
    id_token: await idToken(TWITCH, { sub: '1001', preferred_username: 'OnTwitch' }),
  },
  [`${GOOGLE}/.well-known/openid-configuration`]: metadata(
    GOOGLE,
    `${GOOGLE}/o/oauth2/v2/auth`,
    'https://oauth2.googleapis.com/token',
  ),
  'https://oauth2.googleapis.com/token': {
    access_token: 'token',
    token_type: 'Bearer',
    id_token: await idToken(GOOGLE, { sub: '1002', email: 'on-google@example.com' }),
  },
  'https://discord.com/api/oauth2/token': { access_token: 'token', token_type: 'Bearer', scope: 'identify' },
  'https://discord.com/api/users/@me': { id: '1003', username: 'on.discord', email: null },
};

it.each([
  ['twitch', { scope: 'openid', force_verify: 'true' }, { subject: '1001', label: 'OnTwitch' }],
  [
    'google',
    { scope: 'openid profile email', prompt: 'select_account consent' },
    { subject: '1002', label: 'on-google@example.com' },
  ],
  ['discord', { scope: 'identify', prompt: 'consent' }, { subject: '1003', label: 'on.discord' }],
])('%s is asked in its own way, and its answer is understood', async (id, parameters, account) => {
  const receiver = await Receiver.start(({ path }, response) =>
    response.end(JSON.stringify(ANSWERS[path.slice(1)])),
  );
  const outbound = new Outbound({ allowHosts: [parseAllowedHost('127.0.0.1')] });
  const send = (request) => outbound.send({ ...request, url: receiver.url(`/${request.url}`) });
  const client = new PlatformClient(
    { id, ...PLATFORMS[id], clientId: 'client' },
    'secret',
    { send },
    'https://door.example',
  );

  const { searchParams } = new URL(await client.authorizationUrl(CHECKS, 'afresh'));
  expect(Object.fromEntries(searchParams)).toMatchObject({
    ...parameters,
    redirect_uri: `https://door.example/sign-in/${id}`,
  });
  expect(await client.identify('?code=code&state=state', CHECKS, true)).toMatchObject(account);
  expect(receiver.requests.find(({ method }) => method === 'POST').body).toContain('client_secret=secret');
  await receiver.close();
});
