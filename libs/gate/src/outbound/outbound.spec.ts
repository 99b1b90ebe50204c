import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { Receiver } from '@stagedoor/testing/receiver';
import { parseAllowedHost } from './addresses';
import { Outbound } from './outbound';

const outbound = (...hosts) => new Outbound({ allowHosts: hosts.map(parseAllowedHost), version: '1.2.3' });
const get = (guard, url, options) => guard.send({ url, method: 'GET', ...options });

const answers = {
  '/ok': (response) => response.end('ok'),
  '/moved': (response) => response.writeHead(307, { location: '/ok' }).end(),
  '/by-address': (response) => response.writeHead(307, { location: receiver.url('/ok') }).end(),
  '/loop': (response) => response.writeHead(307, { location: '/loop' }).end(),
  '/drip': (response) => response.write('never finished'),
  '/large': (response) => response.end(Buffer.alloc(2 ** 20 + 1)),
  '/packed': (response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(2 ** 24))),
  '/hang-up': (response) => response.destroy(),
};
let receiver;

beforeEach(async () => {
  receiver = await Receiver.start(({ path }, response) => answers[path](response));
});
afterEach(() => receiver.close());

describe('the outbound guard', () => {
  it.each(['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])(
    'refuses loopback written as %s',
    async (host) => {
      for (const scheme of ['http', 'https'])
        await expect(get(outbound(), `${scheme}://${host}:${receiver.port}/ok`)).rejects.toMatchObject({
          message: expect.stringMatching(/is a private address.*STAGEDOOR_ALLOW_HOSTS/),
          mayHaveArrived: false,
        });
      expect(receiver.requests).toEqual([]);
    },
  );

  it('reaches an allowed address, and follows its redirect', async () => {
    expect(await get(outbound('127.0.0.1'), receiver.url('/moved'))).toMatchObject({
      status: 200,
      text: 'ok',
    });
    expect(receiver.at('/ok')).toMatchObject([{ headers: { 'user-agent': 'Stagedoor/1.2.3' } }]);
  });

  it('judges the address after a redirect by itself', async () => {
    const redirected = get(outbound('localhost'), `http://localhost:${receiver.port}/by-address`);
    await expect(redirected).rejects.toThrow('127.0.0.1 is a private address');
    expect(receiver.requests.map(({ path }) => path)).toEqual(['/by-address']);
  });

  it.each([
    ['/loop', 'redirects too many times'],
    ['/drip', 'did not answer within the limit of 1 s'],
    ['/large', 'over the limit of 1 MB'],
    ['/packed', 'over the limit of 1 MB'],
    ['/hang-up', 'broke off'],
  ])('gives up on %s, and names the cause but not the path', async (path, cause) => {
    const error = await get(outbound('127.0.0.1'), receiver.url(path), { seconds: 1 }).catch(
      (error) => error,
    );
    expect(error.message).toContain(cause);
    expect(error.message).not.toContain(path);
  });

  it('reaches the origin that an admin entered, and no other port of its host', async () => {
    const { origin } = new URL(receiver.url());
    expect(await get(outbound(), receiver.url('/ok'), { trusted: origin })).toMatchObject({ text: 'ok' });
    await expect(get(outbound(), receiver.url('/ok'), { trusted: 'http://127.0.0.1:1' })).rejects.toThrow(
      'private',
    );
  });

  it('speaks only HTTP', async () => {
    await expect(get(outbound(), 'data:text/plain,hello')).rejects.toThrow('Only http and https');
  });
});
