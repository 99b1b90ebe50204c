import pg from 'pg';
import type { Environment } from '../settings/environment';
import { dataFolderOf } from './data-folder';

/** In words and without its password, so that a command which was run with other settings than the server's shows it. */
export function placeOf(environment: Environment): string {
  if (environment.DATABASE_URL === undefined) return `the embedded database in ${dataFolderOf(environment)}`;
  const { database = '', host, port } = new pg.Client(environment.DATABASE_URL);
  return `the database ${database} at ${host}:${port}`;
}
