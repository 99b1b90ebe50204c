import { execFileSync } from 'node:child_process';
import { chownSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { certificateFor } from '@stagedoor/testing/certificate';
import { eventually } from '@stagedoor/testing/eventually';
import { freePort } from '@stagedoor/testing/receiver';
import { sql } from '@stagedoor/testing/store';
import { Daemon } from '../daemon';

const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));

/** Its own, so that a test can stop it. PostgreSQL refuses to run as root. */
export async function startPostgres() {
  const programs = `/usr/lib/postgresql/${Math.max(...readdirSync('/usr/lib/postgresql').map(Number))}/bin`;
  const user = process.getuid() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
  const port = await freePort();
  const daemon = new Daemon(
    port,
    (folder) => [`${programs}/postgres`, '-D', 'data', '-p', String(port), '-k', folder],
    user,
  );
  if (user.uid) chownSync(daemon.folder, user.uid, user.gid);
  const options = ['--username=postgres', '--auth=trust', '--encoding=UTF8', '--no-sync'];
  execFileSync(`${programs}/initdb`, [...options, 'data'], { ...user, cwd: daemon.folder });
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  await daemon.start();
  await eventually(() => sql(url, 'SELECT 1'));
  return Object.assign(daemon, { url });
}

export async function startRedis() {
  const port = await freePort();
  const daemon = new Daemon(port, () => [
    'redis-server',
    '--bind',
    '127.0.0.1',
    '--port',
    String(port),
    '--save',
    '',
  ]);
  return Object.assign(await daemon.start(), { url: `redis://127.0.0.1:${port}` });
}

/** The configuration that ships, with this machine's ports and paths. It deals requests to the nodes in turn. */
export async function startNginx(host: string, port: number, nodes: number[]) {
  const daemon = new Daemon(port, (folder) => ['nginx', '-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
  const { folder } = daemon;
  const { key, cert } = await certificateFor(host);
  const server = readFileSync(join(import.meta.dirname, '../../../docker/nginx.conf'), 'utf8')
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/nginx/tls', folder)
    .replace(/resolver .*;/, '')
    .replace('api:4700', 'nodes');
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path .;`);
  const upstreams = nodes.map((node) => `server 127.0.0.1:${node} max_fails=0;`);
  writeFileSync(join(folder, 'privkey.pem'), key);
  writeFileSync(join(folder, 'fullchain.pem'), cert);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid pid; events {}
     http { access_log off; ${scratch.join(' ')} upstream nodes { ${upstreams.join(' ')} } ${server} }`,
  );
  return Object.assign(await daemon.start(), { cert, certificateFile: join(folder, 'fullchain.pem') });
}
