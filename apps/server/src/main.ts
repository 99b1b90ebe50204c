import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describeError } from '@stagedoor/journal';
import { Option, program } from 'commander';
import { ROLES } from './application';
import { backup } from './commands/backup';
import { doctor } from './commands/doctor';
import { rebuild } from './commands/rebuild';
import { resetPassword } from './commands/reset-password';
import { restore } from './commands/restore';
import { start } from './commands/start';
import { verify } from './commands/verify';
import type { ServerOptions } from './server';
import { StartError } from './start-error';

// These paths are relative to the built file, which is in dist.
const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')) as {
  version: string;
};
const dashboardFolder = fileURLToPath(new URL('dashboard', import.meta.url));

program
  .name('stagedoor')
  .description('A door between AI assistants and the things you care about.')
  .version(version);

program
  .command('start')
  .description('serve the dashboard, the API and the MCP address, and run automations')
  .addOption(new Option('--role <role>', 'what this process does').choices(ROLES).default('all'))
  .action(({ role }: Pick<ServerOptions, 'role'>) => start({ role, version, dashboardFolder }));

program
  .command('backup <file>')
  .description('copy everything but the root secret, also while the server runs')
  .action(backup);

program.command('restore <file>').description('fill an empty database from a backup').action(restore);

program
  .command('doctor')
  .description('check the database, the clock, the queue, mail and the public address')
  .action(doctor);

program.command('rebuild').description('replay every projection from the journal').action(rebuild);

program
  .command('verify [file]')
  .description('check the seals of the database, or of a sealed export')
  .option('--key <key>', 'the public key that the export must be signed with')
  .action(verify);

program
  .command('reset-password <email>')
  .description('print a one-time link with which a person sets a new password')
  .option('--drop-two-factor', 'also remove their passkeys, authenticator app and recovery codes')
  .action(resetPassword);

try {
  await program.parseAsync();
  process.exit(0);
} catch (error) {
  console.error(error instanceof StartError ? error.message : describeError(error));
  process.exit(1);
}
