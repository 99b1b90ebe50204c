import { connect, type Assistant } from './assistant';
import { pause } from './eventually';
import { everySecond } from './graphs';
import { discPng } from './media';
import { Person } from './person';
import type { Receiver } from './receiver';
import type { ServerProcess } from './server-process';

/** Sets up a new server with what a backup must carry: awkward text, a file, and an assistant's timer that has rung twice. */
export async function withBell(
  server: ServerProcess,
  receiver: Receiver,
): Promise<{ admin: Person; assistant: Assistant }> {
  const admin = await Person.setUp(server.setupLink);
  const channel = await admin.createChannel('Zoë’s "quoted", (odd) \\ name');
  await admin.call('media_upload', { channel, name: 'disc.png', base64: discPng().toString('base64') });
  const assistant = await connect(admin, { channels: [channel] });
  await assistant.call('automation_create', { channel, name: 'Bell', ...everySecond(receiver.url()) });
  while (receiver.requests.length < 2) await pause(100);
  return { admin, assistant };
}
