import { once } from 'node:events';
import { startServer, type ServerOptions } from '../server';
import { readEnvironment } from '../settings/environment';
import { StartError } from '../start-error';
import { dataFolderOf, holdsDatabase, ifInUse } from '../storage/data-folder';

const NO_OTHER_NODE =
  'No other node can join the embedded database, so half of the work is left undone. Leave out --role, or set DATABASE_URL.';

/** Serves until it is told to stop, and then lets calls and jobs finish. */
export async function start(options: ServerOptions): Promise<void> {
  const environment = readEnvironment(process.env);
  if (environment.DATABASE_URL === undefined && !holdsDatabase(dataFolderOf(environment)))
    console.log('Creating the database, which takes a few seconds…');
  const server = await startServer(environment, options).catch(
    ifInUse('Stop that one, or set STAGEDOOR_DATA_DIR to another folder.'),
  );
  const { publicUrl, port, dataFolder, setupLink } = server;

  const lines = [
    options.role === 'worker'
      ? `Stagedoor’s worker is running (port ${port}).`
      : `Stagedoor is running at ${publicUrl}`,
    dataFolder && `Its data is in ${dataFolder}`,
    dataFolder && options.role !== 'all' && NO_OTHER_NODE,
    setupLink && `\nOpen this link to create your account:\n\n${setupLink}\n`,
  ];
  console.log(lines.filter(Boolean).join('\n'));

  // npm passes on the Ctrl-C that the terminal has already sent, so later signals must not end the process.
  const signals = ['SIGINT', 'SIGTERM'];
  for (const signal of signals) process.on(signal, () => undefined);
  const told = Promise.race(signals.map((signal) => once(process, signal))).then(() => undefined);
  const failure = await Promise.race([told, server.failure ?? told]);
  if (failure !== undefined)
    throw new StartError(
      `The embedded database has stopped: ${failure}. Nothing that was answered is lost. Remove the cause, and start Stagedoor again.`,
    );
  console.log('Stopping, once the calls and jobs that are under way have finished…');
  await server.stop();
}
