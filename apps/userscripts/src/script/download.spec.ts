import { expect, it } from '@jest/globals';
import { isPrivateHost } from './download';

const isPrivate = (host) => isPrivateHost(new URL(`http://${host}`).hostname);

it('an agent may download from no name or number of this computer or its network, however it is written', () => {
  const hosts = [
    'localhost.',
    'a.localhost',
    'router',
    'printer.local',
    '127.1',
    '0x7f000001',
    '10.0.0.1',
    '172.16.0.1',
    '192.168.0.1',
    '169.254.0.1',
    '[::1]',
    '[::ffff:10.0.0.1]',
    '[fd00::1]',
  ];
  expect([hosts.filter((host) => !isPrivate(host)), ['example.com', '1.1.1.1'].filter(isPrivate)]).toEqual([
    [],
    [],
  ]);
});
