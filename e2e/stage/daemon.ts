import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually } from '@stagedoor/testing/eventually';

/** A real server on a loopback port, with a folder of its own. It can be killed and started again. */
export class Daemon {
  readonly folder = mkdtempSync(join(tmpdir(), 'stagedoor-'));
  private child;
  private ended;

  constructor(
    readonly port: number,
    private readonly command: (folder: string) => string[],
    private readonly user = {},
  ) {
    chmodSync(this.folder, 0o755);
  }

  async start() {
    const [program, ...args] = this.command(this.folder);
    this.child = spawn(program, args, {
      ...this.user,
      cwd: this.folder,
      stdio: 'ignore',
      env: { PATH: `${process.env.PATH}:/usr/sbin` },
    });
    this.ended = once(this.child, 'close');
    await once(this.child, 'spawn');
    await eventually(async () => {
      const socket = connect(this.port, '127.0.0.1');
      await once(socket, 'connect').finally(() => socket.destroy());
    });
    return this;
  }

  async kill(signal = 'SIGKILL') {
    this.child.kill(signal);
    await this.ended;
  }

  async remove(signal = 'SIGKILL') {
    await this.kill(signal);
    rmSync(this.folder, { recursive: true });
  }
}
