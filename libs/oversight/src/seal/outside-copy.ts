import type { KeyObject } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { Keyring } from '@stagedoor/gate';
import { Seal, textOfKey } from './seal';
import { Broken } from './seal-check';

export function sealingKeyOf(secret: string): KeyObject {
  return new Keyring({ secret }).privateKey('seals');
}

/** The newest seal, kept where whoever holds only the database cannot reach it. Without it, a cut-off tail could not be seen. */
export class OutsideCopy {
  readonly file: string;

  constructor(
    private readonly folder: string,
    key: KeyObject,
  ) {
    this.file = join(folder, `seal-${Buffer.from(textOfKey(key), 'base64url').toString('hex', 0, 6)}.json`);
  }

  async read(): Promise<Seal | undefined> {
    if (!existsSync(this.file)) return undefined;
    const text = await readFile(this.file, 'utf8');
    try {
      return Seal.parse(JSON.parse(text));
    } catch {
      throw new Broken(
        `${this.file}, the copy of the newest seal, is damaged. Delete it, and a worker writes it anew.`,
      );
    }
  }

  async write(seal: Seal): Promise<void> {
    // Containers that share the folder have the same process id.
    const unfinished = `${this.file}.${hostname()}.${process.pid}`;
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await writeFile(unfinished, JSON.stringify(seal), { flush: true });
    await rename(unfinished, this.file);
  }
}
