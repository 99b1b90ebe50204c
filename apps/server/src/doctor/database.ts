import { SECOND } from '@stagedoor/kernel';
import { migrations } from '../migrations/migrations';
import type { Environment } from '../settings/environment';
import { dataFolderOf, FolderInUse, holdsDatabase } from '../storage/data-folder';
import { secretCheckOf } from '../storage/installation';
import { withExistingStorage } from '../storage/storage';
import { ask } from './ask';
import { Ailment, ails } from './check';

const MOST_DRIFT_SECONDS = 5;

async function checkEmbedded(environment: Environment): Promise<string> {
  const folder = dataFolderOf(environment);
  if (!holdsDatabase(folder)) return `Embedded. The first start makes it in ${folder}.`;
  return withExistingStorage(environment, () =>
    Promise.resolve(`Embedded in ${folder}, and it opens.`),
  ).catch((error: unknown) =>
    error instanceof FolderInUse
      ? `Embedded in ${folder}, and a running Stagedoor has it open.`
      : ails(
          'It does not open',
          'Check STAGEDOOR_DATA_DIR and the root secret, or restore a backup into a new folder.',
        )(error),
  );
}

export async function checkDatabase(environment: Environment): Promise<string> {
  const { DATABASE_URL: url, STAGEDOOR_SECRET: secret = '' } = environment;
  if (url === undefined) return checkEmbedded(environment);
  const {
    version = 0,
    durable,
    isolation,
    stuck,
    used,
  } = (await ask<{
    version: number;
    durable: boolean;
    isolation: string;
    stuck: number | null;
    used: boolean;
  }>(
    url,
    `SELECT current_setting('server_version_num')::integer / 10000 AS version,
            current_setting('fsync') = 'on' AND current_setting('synchronous_commit') <> 'off' AS durable,
            current_setting('default_transaction_isolation') AS isolation,
            (SELECT min(pid) FROM pg_stat_activity WHERE backend_xid IS NOT NULL AND xact_start < now() - interval '1 minute') AS stuck,
            to_regclass('installation') IS NOT NULL AS used`,
  )) ?? {};
  if (version < 15) throw new Ailment(`It is PostgreSQL ${version}.`, 'Use version 15 or later.');
  if (!durable)
    throw new Ailment('A commit may be lost in a crash.', 'Set fsync and synchronous_commit to on.');
  if (isolation !== 'read committed')
    throw new Ailment(
      `Its transactions are ${isolation ?? ''}.`,
      'Set default_transaction_isolation to read committed.',
    );
  if (stuck)
    throw new Ailment(
      `A transaction of its process ${stuck} has been open for over a minute, which holds the seals back.`,
      'End that transaction.',
    );
  const known = used
    ? await ask<{ secret_check: string; applied: number }>(
        url,
        'SELECT secret_check, (SELECT count(*)::integer FROM migrations) AS applied FROM installation',
      )
    : undefined;
  if (known && known.secret_check !== secretCheckOf(secret))
    throw new Ailment('It was created with another root secret.', 'Set STAGEDOOR_SECRET to that one.');
  if (known && known.applied > migrations.length)
    throw new Ailment('It was last used by a newer release.', 'Use that release.');
  return `PostgreSQL ${version}.`;
}

export async function checkClock({ DATABASE_URL: url }: Environment): Promise<string> {
  const here = new Date().toISOString();
  const answer =
    url === undefined
      ? undefined
      : await ask<{ at: Date }>(url, 'SELECT clock_timestamp() AS at').catch(() => undefined);
  if (!answer) return `It is ${here} here, and there is no other clock to compare that with.`;
  const drift = Math.round(Math.abs(answer.at.getTime() - Date.now()) / SECOND);
  if (drift > MOST_DRIFT_SECONDS)
    throw new Ailment(
      `It differs from PostgreSQL’s by ${drift} seconds.`,
      'Have both machines keep their time by NTP.',
    );
  return 'It agrees with PostgreSQL’s.';
}
