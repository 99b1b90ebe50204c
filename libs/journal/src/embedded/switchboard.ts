import type { PGlite } from '@electric-sql/pglite';
import { decodeFrames, errorFrame, panicIn, queryFrame, READY, type Frame } from './frames';
import { VirtualSocket } from './virtual-socket';

const LOCK_NOT_AVAILABLE = '55P03';
const CRASH_SHUTDOWN = '57P02';

interface Request {
  readonly socket: VirtualSocket;
  readonly bytes: Buffer;
}

/** Shares PGlite's one session among many connections. Each holds it until its transaction ends. */
export class Switchboard {
  private readonly sockets = new Set<VirtualSocket>();
  private readonly listeners = new Set<VirtualSocket>();
  private waiting: Request[] = [];
  private holder: VirtualSocket | undefined;
  private searchPath: string | undefined;
  private turn: NodeJS.Immediate | undefined;
  private stall: NodeJS.Timeout | undefined;
  private panic: string | undefined;

  constructor(
    private readonly engine: PGlite,
    private readonly patienceMilliseconds: number,
    private readonly onPanic: (reason: string) => void,
  ) {}

  connect(): VirtualSocket {
    const socket: VirtualSocket = new VirtualSocket((bytes) => {
      this.waiting.push({ socket, bytes });
      this.schedule();
    });
    this.sockets.add(socket);
    return socket.once('close', () => {
      this.hangUp(socket);
    });
  }

  close(): void {
    for (const socket of this.sockets) {
      this.hangUp(socket);
      socket.destroy();
    }
  }

  /** One request a turn, so that the event loop breathes between queries. */
  private schedule(): void {
    this.turn ??= setImmediate(() => {
      this.turn = undefined;
      this.serveNext();
    });
  }

  private serveNext(): void {
    const request = this.waiting.find(({ socket }) => !this.holder || socket === this.holder);
    if (!request) {
      if (this.waiting.length > 0) this.watchForStall();
      return;
    }
    clearTimeout(this.stall);
    this.stall = undefined;
    this.waiting.splice(this.waiting.indexOf(request), 1);
    this.serve(request);
    this.schedule();
  }

  private serve({ socket, bytes }: Request): void {
    if (socket.searchPath !== this.searchPath) {
      this.searchPath = socket.searchPath;
      this.execute(queryFrame(`SET search_path TO ${socket.searchPath ?? 'public'}`));
    }
    const answer: Buffer[] = [];
    for (const frame of this.execute(bytes)) {
      if (frame.type === 'A') {
        for (const listener of this.listeners) listener.push(frame.bytes);
        continue;
      }
      if (frame.type === 'C' && frame.body.toString().startsWith('LISTEN')) this.listeners.add(socket);
      if (frame.type === 'Z') this.holder = frame.bytes.equals(READY) ? undefined : socket;
      answer.push(frame.bytes);
    }
    socket.push(Buffer.concat(answer));
  }

  /** PGlite would go on after a panic, from a state that only recovery may touch. So it is never called again. */
  private execute(bytes: Buffer): Frame[] {
    if (this.panic === undefined) {
      const { frames } = decodeFrames(Buffer.from(this.engine.execProtocolRawSync(bytes)));
      this.panic = frames.map(panicIn).find(Boolean);
      if (this.panic === undefined) return frames;
      this.onPanic(this.panic);
    }
    return decodeFrames(Buffer.concat([errorFrame(CRASH_SHUTDOWN, this.panic), READY])).frames;
  }

  private hangUp(socket: VirtualSocket): void {
    this.sockets.delete(socket);
    this.listeners.delete(socket);
    this.waiting = this.waiting.filter((request) => request.socket !== socket);
    if (this.holder !== socket) return;
    this.holder = undefined;
    this.execute(queryFrame('ROLLBACK'));
    this.schedule();
  }

  /** A transaction that waits for another connection would wait for ever, so that becomes an error. */
  private watchForStall(): void {
    this.stall ??= setTimeout(() => {
      this.stall = undefined;
      if (!this.holder || this.waiting.some(({ socket }) => socket === this.holder)) return;
      const error = errorFrame(LOCK_NOT_AVAILABLE, 'The embedded database is held by an idle transaction.');
      for (const { socket } of this.waiting.splice(0)) socket.push(Buffer.concat([error, READY]));
    }, this.patienceMilliseconds).unref();
  }
}
