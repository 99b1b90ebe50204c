import { once } from 'node:events';
import { createReadStream, createWriteStream } from 'node:fs';
import { chmod, readdir, rm } from 'node:fs/promises';
import { connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Logger } from '@nestjs/common';
import { describeError, newId, type Database } from '@stagedoor/journal';
import { StartError } from '../start-error';
import { dump } from './dump';

/** A longer one would be cut short, and so lie outside the folder. */
const LONGEST_PATH = 103;

function socketIn(folder: string): string | undefined {
  const path = join(folder, 'backup.sock');
  return Buffer.byteLength(path) <= LONGEST_PATH ? path : undefined;
}

function complain(error: unknown): void {
  new Logger('Backup').warn(describeError(error));
}

/** Only the server can read its embedded database, so it gives a backup to whoever can reach its data folder. Returns what ends that. */
export async function serveBackups(folder: string, database: Database, secret: string): Promise<() => void> {
  const send = async (socket: Socket): Promise<void> => {
    // To a file first, so that a slow reader does not hold the database.
    const file = join(folder, `backup-${newId()}.unfinished`);
    await dump(database, secret, file)
      .then(() => pipeline(createReadStream(file), socket))
      .finally(() => rm(file, { force: true }));
  };
  const server = createServer((socket) => {
    socket.on('error', complain);
    send(socket).catch((error: unknown) => socket.destroy(error as Error));
  });
  // What a server that was killed in the middle of one has left.
  for (const name of await readdir(folder))
    if (/^backup-.*\.unfinished$/.test(name)) await rm(join(folder, name));
  const path = socketIn(folder);
  if (path !== undefined) {
    await rm(path, { force: true });
    await once(server.listen(path), 'listening').then(() => chmod(path, 0o600), complain);
  }
  return () => server.close();
}

export async function fetchBackup(folder: string, file: string): Promise<void> {
  const path = socketIn(folder);
  if (path === undefined)
    throw new StartError(
      `The path of ${folder} is too long for a socket. Stop the server, and back up then.`,
    );
  const socket = connect(path);
  await pipeline(socket, createWriteStream(file, { mode: 0o600, flush: true }));
  if (socket.bytesRead === 0)
    throw new StartError(
      `The server could not write the backup, perhaps for lack of room in ${folder}. Its log says why.`,
    );
}
