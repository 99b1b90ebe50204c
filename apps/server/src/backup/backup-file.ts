import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';

import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { Keyring } from '@stagedoor/gate';
import split from 'split2';
import { z } from 'zod';
import { StartError } from '../start-error';

const FORMAT = 'stagedoor-backup-1';

/** An upload is one long line, which is searched anew with each chunk. */
const CHUNK = 1024 * 1024;

const Head = z.object({
  format: z.literal(FORMAT),
  at: z.iso.datetime(),
  /** The schema that its rows have. */
  migrations: z.array(z.string()),
  secretCheck: z.string(),
});
type Head = z.output<typeof Head>;

/** Rows are in PostgreSQL's own text, which loses nothing of any type. */
const Part = z.union([
  z.object({ days: z.array(z.iso.date()) }),
  z.object({ table: z.string(), rows: z.array(z.string()) }),
  z.object({ sequence: z.string(), value: z.string() }),
]);
export type Part = z.output<typeof Part>;

const End = z.object({ signature: z.string() });

/** JSON Lines in gzip: a head, the parts, and a signature over all of those. Only its owner can read the file. */
export async function writeBackupFile(
  file: string,
  secret: string,
  about: Pick<Head, 'at' | 'migrations'>,
  parts: AsyncIterable<Part>,
): Promise<void> {
  const [keyring, hash] = [new Keyring({ secret }), createHash('sha256')];
  const hashed = (value: Head | Part): string => {
    const line = `${JSON.stringify(value)}\n`;
    hash.update(line);
    return line;
  };
  async function* lines(): AsyncGenerator<string> {
    yield hashed({ format: FORMAT, ...about, secretCheck: keyring.sign('backup', FORMAT) });
    for await (const part of parts) yield hashed(part);
    yield `${JSON.stringify({ signature: keyring.sign('backup', hash.digest('hex')) })}\n`;
  }
  await pipeline(lines, createGzip({ level: 1 }), createWriteStream(file, { mode: 0o600, flush: true }));
}

/** Hands over each part, and resolves only if the whole file is as it was written. */
export async function readBackupFile(
  file: string,
  secret: string,
  take: (part: Part) => unknown,
): Promise<Head> {
  const [keyring, hash] = [new Keyring({ secret }), createHash('sha256')];
  let head: Head | undefined;
  let whole = false;
  for await (const { line, value } of linesOf(file)) {
    const [part, end] = [Part.safeParse(value).data, End.safeParse(value).data];
    whole = end !== undefined && keyring.verify('backup', hash.copy().digest('hex'), end.signature);
    hash.update(`${line}\n`);
    if (head) {
      if (part) await take(part);
      continue;
    }
    head = Head.safeParse(value).data;
    if (!head) throw new StartError(`${file} is not a backup of Stagedoor, or is one from a newer release.`);
    if (!keyring.verify('backup', FORMAT, head.secretCheck))
      throw new StartError('The root secret is not the one with which the backup was made.');
  }
  if (!head || !whole) throw damaged(file);
  return head;
}

function damaged(file: string): StartError {
  return new StartError(
    `${file} is cut off or damaged, or is not a backup. Use it as it was written, without unpacking it.`,
  );
}

async function* linesOf(file: string): AsyncGenerator<{ line: string; value: unknown }> {
  const lines = split();
  // A failure reaches the loop, through the last stream.
  pipeline(createReadStream(file, { highWaterMark: CHUNK }), createGunzip({ chunkSize: CHUNK }), lines).catch(
    () => undefined,
  );
  try {
    for await (const line of lines as AsyncIterable<string>) yield { line, value: JSON.parse(line) };
  } catch (error) {
    throw error instanceof SyntaxError || (error as NodeJS.ErrnoException).code?.startsWith('Z_')
      ? damaged(file)
      : error;
  }
}
