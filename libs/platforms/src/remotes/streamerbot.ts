import { hash, randomUUID } from 'node:crypto';
import { on } from 'node:events';
import { WebSocket } from 'ws';
import { PlatformFault } from '../fault';
import { dial, type SocketGuard } from '../sockets';
import { inTime, namesIn, type RemoteSettings } from './remote';

const NAME = 'Streamer.bot';

interface Frame {
  readonly id?: string;
  readonly request?: string;
  readonly status?: string;
  readonly authentication?: { salt: string; challenge: string };
  readonly actions?: { name: unknown }[];
}

type Ask = (request: object) => Promise<Frame>;

/**
 * Its makers' client opens its own socket, which no guard sees, and leaves a rejection unhandled when a server fails
 * the handshake and does not close. That would let one channel end the process.
 */
export class Streamerbot {
  constructor(
    private readonly settings: RemoteSettings,
    private readonly guard: SocketGuard,
  ) {}

  actions(): Promise<string[]> {
    return this.session('unreachable', async (ask) => {
      const { actions } = await ask({ request: 'GetActions' });
      if (!actions)
        throw new PlatformFault('refused', `${NAME} did not list its actions. It may want a password.`);
      return namesIn(actions, 'name');
    });
  }

  /** Resolves once the action is accepted, which is before it has finished. */
  run(name: string, args: object): Promise<void> {
    return this.session('unknown', async (ask) => {
      const { status } = await ask({ request: 'DoAction', action: { name }, args });
      if (status !== 'ok')
        throw new PlatformFault('refused', `${NAME} did not accept the action. Check its name.`);
    });
  }

  private async session<Result>(
    ifSilent: 'unknown' | 'unreachable',
    act: (ask: Ask) => Promise<Result>,
  ): Promise<Result> {
    const connection = await dial(this.settings, this.guard);
    const socket = new WebSocket(`ws://localhost:${this.settings.port}/`, {
      createConnection: () => connection,
      maxPayload: 2 ** 22,
    });
    const frames = on(
      socket.on('error', () => undefined),
      'message',
      { close: ['close'] },
    ) as AsyncIterator<[Buffer], undefined>;
    const next = async (wanted: (frame: Frame) => boolean): Promise<Frame> => {
      for (;;) {
        const { value } = await frames.next();
        const frame = JSON.parse(String(value?.[0])) as Frame;
        if (wanted(frame)) return frame;
      }
    };
    const ask: Ask = (request) => {
      const id = randomUUID();
      socket.send(JSON.stringify({ ...request, id }));
      return next((frame) => frame.id === id);
    };
    const or =
      (kind: PlatformFault['kind'], message: string) =>
      (error: unknown): never => {
        throw error instanceof PlatformFault ? error : new PlatformFault(kind, message);
      };
    try {
      const greeting = next(({ request }) => request === 'Hello').then((hello) =>
        this.authenticate(hello, ask),
      );
      await inTime(
        greeting.catch(
          or(
            'refused',
            `What answers at that address is not the WebSocket server of ${NAME}, or it hung up.`,
          ),
        ),
        'unreachable',
        NAME,
      );
      return await inTime(
        act(ask).catch(or(ifSilent, `The connection to ${NAME} broke off.`)),
        ifSilent,
        NAME,
      );
    } finally {
      socket.close();
    }
  }

  /** Without a password it may still serve, as it can be set to ask only for some requests. */
  private async authenticate({ authentication: asked }: Frame, ask: Ask): Promise<void> {
    const { password } = this.settings;
    if (!asked || password === undefined) return;
    const authentication = hash(
      'sha256',
      hash('sha256', password + asked.salt, 'base64') + asked.challenge,
      'base64',
    );
    const answer = await ask({ request: 'Authenticate', authentication }).catch(() => undefined);
    if (answer?.status !== 'ok') throw new PlatformFault('refused', `${NAME} did not accept the password.`);
  }
}
