import { hash } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import type { Json } from './person';

const [SALT, CHALLENGE] = ['pepper', 'riddle'];

/** Streamer.bot's WebSocket server, as its docs describe it. The program itself runs only on Windows. */
export class FakeStreamerbot {
  readonly started: Json[] = [];
  /** Set to have it hang up in place of answering a DoAction. */
  hangsUp = false;
  private readonly server = new WebSocketServer({ host: '127.0.0.1', port: 0 });

  private constructor(password: string) {
    const proof = hash('sha256', hash('sha256', password + SALT, 'base64') + CHALLENGE, 'base64');
    this.server.on('connection', (socket) => {
      const send = (frame: Json): void => {
        socket.send(JSON.stringify(frame));
      };
      let admitted = false;
      send({
        request: 'Hello',
        info: { name: 'Streamer.bot', version: '1.0.0' },
        authentication: { salt: SALT, challenge: CHALLENGE },
      });
      socket.on('message', (data: Buffer) => {
        const { id, request, authentication, action, args } = JSON.parse(data.toString()) as Json;
        if (request === 'Authenticate') admitted = authentication === proof;
        const acts = admitted && request === 'DoAction';
        const known = !acts || (action as Json).name === 'Confetti';
        if (acts && known) this.started.push(args as Json);
        if (acts && this.hangsUp) socket.terminate();
        else
          send(
            admitted && known
              ? { id, status: 'ok', actions: [{ name: 'Confetti' }], events: {} }
              : { id, status: 'error' },
          );
      });
    });
  }

  static async start(password: string): Promise<FakeStreamerbot> {
    const fake = new FakeStreamerbot(password);
    await once(fake.server, 'listening');
    return fake;
  }

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  close(): void {
    this.server.close();
  }
}
