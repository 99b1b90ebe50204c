import { Ailment } from '../doctor/check';
import { checkClock, checkDatabase } from '../doctor/database';
import { checkDiscovery } from '../doctor/discovery';
import { checkMail } from '../doctor/mail';
import { checkQueue } from '../doctor/queue';
import { readEnvironment } from '../settings/environment';
import { StartError } from '../start-error';

const CHECKS = {
  Database: checkDatabase,
  Clock: checkClock,
  Queue: checkQueue,
  Mail: checkMail,
  Address: checkDiscovery,
};

export async function doctor(): Promise<void> {
  const environment = readEnvironment(process.env);
  const failed = [];
  for (const [name, check] of Object.entries(CHECKS)) {
    try {
      console.log(`ok    ${name}: ${await check(environment)}`);
    } catch (error) {
      failed.push(name);
      console.log(
        `FAIL  ${name}: ${(error as Error).message}${error instanceof Ailment ? `\n      ${error.fix}` : ''}`,
      );
    }
  }
  if (failed.length > 0) throw new StartError(`Failed: ${failed.join(', ')}.`);
}
