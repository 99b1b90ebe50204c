import { Duplex } from 'node:stream';
import { AUTHENTICATED, decodeFrames, READY } from './frames';

/** A simple query, and the Sync that ends an extended one. */
const REQUEST_ENDS = new Set(['Q', 'S']);

/** What the `pg` driver takes for a socket. It hands on whole requests, and opens no port. */
export class VirtualSocket extends Duplex {
  searchPath: string | undefined;
  private unread: Buffer = Buffer.alloc(0);
  private request: Buffer[] = [];

  constructor(private readonly onRequest: (request: Buffer) => void) {
    super();
  }

  connect(): void {
    process.nextTick(() => this.emit('connect'));
  }

  setNoDelay(): this {
    return this;
  }

  setKeepAlive(): this {
    return this;
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  override _read(): void {
    // Answers are pushed as they come.
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    if (this.searchPath === undefined) this.greet(chunk.toString());
    else this.gather(chunk);
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  private greet(startup: string): void {
    this.searchPath = /search_path=([\w",]+)/.exec(startup)?.[1] ?? 'public';
    this.push(Buffer.concat([AUTHENTICATED, READY]));
  }

  private gather(chunk: Buffer): void {
    const { frames, rest } = decodeFrames(Buffer.concat([this.unread, chunk]));
    this.unread = rest;
    for (const { type, bytes } of frames) {
      this.request.push(bytes);
      if (REQUEST_ENDS.has(type)) this.onRequest(Buffer.concat(this.request.splice(0)));
    }
  }
}
