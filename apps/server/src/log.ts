import { ConsoleLogger, Logger } from '@nestjs/common';
import type { Environment } from './settings/environment';

/** Nest's own account of its start. */
const CHATTER = /^(Nest\w+|InstanceLoader|Route\w+)$/;

class JsonLogger extends ConsoleLogger {
  override log(message: unknown, ...rest: unknown[]): void {
    if (!CHATTER.test(String(rest.at(-1)))) super.log(message, ...rest);
  }
}

/** Makes every logger of the process write one JSON object a line. */
export function logAsJson(level: Environment['STAGEDOOR_LOG_LEVEL']): void {
  Logger.overrideLogger(
    new JsonLogger({
      json: true,
      flattenParams: true,
      logLevels: level === 'info' ? ['fatal', 'error', 'warn', 'log'] : ['fatal', 'error', 'warn'],
    }),
  );
}
