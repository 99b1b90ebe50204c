import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import type { Program } from '@stagedoor/gate';
import { SECOND } from '@stagedoor/kernel';
import split from 'split2';
import { Fault, invalid, MESSAGE_BYTES, SessionLost, tooLarge } from './fault';
import { parseMessage } from './messages';

/** Unlike the SDK's, it passes on none of our environment, and it ends the program's whole process group. */
export class StdioTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: Transport['onclose'];
  /** Why it closed by itself, if it did. */
  fault?: Fault;
  /** The SDK knows a stdio transport by this and `pid`. A program's own log may hold its secrets, so we take none. */
  readonly stderr = null;
  private child?: ChildProcessByStdio<Writable, Readable, null>;
  private closing?: Promise<void>;

  constructor(private readonly program: Program) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.program;
    const child = (this.child = spawn(command, args, {
      env: { ...env },
      cwd,
      detached: true,
      stdio: ['pipe', 'pipe', 'ignore'],
    }));
    await once(child, 'spawn').catch((error: unknown) => {
      const { code = '' } = error as NodeJS.ErrnoException;
      throw new Fault(
        'unreachable',
        `Its program could not be started (${code}). Give its full path, or a PATH in its env.`,
      );
    });
    const fail = (fault: Fault): void => {
      this.fault ??= fault;
      void this.close();
    };
    let bytes = 0;
    child.stdin.on('error', () => undefined);
    child.stdout.on('data', ({ length }: Buffer) => {
      if ((bytes += length) > MESSAGE_BYTES) fail(tooLarge());
    });
    // Not `readline`, which since Node 24 also ends a line at U+2028, and JSON may hold that.
    child.stdout.pipe(split()).on('data', (line: string) => {
      bytes = 0;
      const message = parseMessage(line);
      try {
        if (message && !this.closing) this.onmessage?.(message);
      } catch {
        fail(invalid());
      }
    });
    child.stdout.on('close', () => {
      fail(
        new Fault(
          'unreachable',
          'Its program ended. Run it by hand to see why; it may need a PATH in its env.',
          true,
        ),
      );
    });
  }

  send(message: JSONRPCMessage): Promise<void> {
    if (this.closing) return Promise.reject(new SessionLost());
    this.child?.stdin.write(`${JSON.stringify(message)}\n`);
    return Promise.resolve();
  }

  close(): Promise<void> {
    if (!this.closing) {
      this.closing = this.end();
      this.onclose?.();
    }
    return this.closing;
  }

  private async end(): Promise<void> {
    const { child, pid } = this;
    if (!child || pid === undefined) return;
    const signal = (name: NodeJS.Signals): void => {
      try {
        process.kill(-pid, name);
      } catch {
        child.kill(name);
      }
    };
    child.stdout.destroy();
    signal('SIGTERM');
    if (child.exitCode === null && child.signalCode === null)
      await Promise.race([once(child, 'exit'), setTimeout(2 * SECOND)]);
    signal('SIGKILL');
  }
}
