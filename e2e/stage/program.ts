import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from '@playwright/test';

/** The environment without what the npm that runs these tests tells its scripts about this workspace. */
export const OUTSIDE_NPM = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_(local_prefix|workspace)|package|lifecycle)/.test(name),
  ),
);

/** Another program, with what it has printed so far. */
export class Program {
  output = '';
  readonly child;
  readonly ended;

  constructor(command: string, args: string[], options) {
    this.child = spawn(command, args, options);
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => (this.output += text));
    }
    this.ended = once(this.child, 'close');
  }

  /** Waits for a successful end, and returns the output. */
  async succeeds() {
    const [code] = await this.ended;
    expect(code, this.output).toBe(0);
    return this.output;
  }

  async prints(pattern: RegExp, timeout?: number) {
    await expect.poll(() => this.output, { timeout }).toMatch(pattern);
    return pattern.exec(this.output)[0];
  }

  async stop() {
    this.child.kill();
    await this.ended;
  }
}
