import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { eventually } from './eventually';
import { V8_FLAGS } from './v8-flags.js';

export const BUILT = fileURLToPath(new URL('../../../dist/stagedoor.js', import.meta.url));

/** V8's optimisers would take nearly half of a short life's CPU time, and win none of it back. */
const UNOPTIMISED = [process.execPath, ...V8_FLAGS, '--no-opt', BUILT] as const;

/** The built `stagedoor` command, in a process of its own. What is timed or put under load names it as `command`. */
export class ServerProcess {
  /** Standard output and standard error together. */
  output = '';
  /** Resolves with the exit code. */
  readonly ended: Promise<unknown>;
  private readonly child: ChildProcess;

  constructor(
    readonly env: Record<string, string>,
    readonly args = ['start'],
    command?: string,
  ) {
    const [program, ...first] = command === undefined ? UNOPTIMISED : ([command] as const);
    const { PATH, NODE_COMPILE_CACHE } = process.env;
    this.child = spawn(program, [...first, ...args], {
      env: { PATH, NODE_COMPILE_CACHE, PORT: '0', STAGEDOOR_ALLOW_HOSTS: '127.0.0.1', ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => (this.output += text));
    }
    this.ended = once(this.child, 'close').then(([code]: unknown[]) => code);
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  get url(): string {
    return this.find(/running at (\S+)\n/);
  }

  get setupLink(): string {
    return this.find(/^(http\S+\/setup\?token=\S+)$/m);
  }

  async ready(): Promise<this> {
    await eventually(() => this.child.exitCode ?? this.find(/(is running)/));
    if (this.child.exitCode !== null) throw new Error(`The server did not start:\n${this.output}`);
    return this;
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<unknown> {
    this.child.kill(signal);
    return this.ended;
  }

  private find(pattern: RegExp): string {
    const found = pattern.exec(this.output)?.[1];
    if (found === undefined)
      throw new Error(`The server has not printed ${String(pattern)}:\n${this.output}`);
    return found;
  }
}

/** Runs a command to its end. */
export async function runCommand(
  env: Record<string, string>,
  ...args: string[]
): Promise<[code: unknown, output: string]> {
  const command = new ServerProcess(env, args);
  return [await command.ended, command.output];
}
