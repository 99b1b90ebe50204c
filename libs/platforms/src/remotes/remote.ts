import { PlatformFault } from '../fault';

export interface RemoteSettings {
  readonly host: string;
  readonly port: number;
  readonly password?: string;
}

const SECONDS = 8;

export function namesIn(things: readonly Record<string, unknown>[], key: string): string[] {
  return things.map((thing) => thing[key]).filter((name) => typeof name === 'string');
}

/** `fault` says what it means that there is no answer in time. */
export async function inTime<Result>(
  act: Promise<Result>,
  fault: PlatformFault['kind'],
  program: string,
): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new PlatformFault(fault, `${program} gave no answer in ${SECONDS} s.`));
    }, SECONDS * 1000);
  });
  return Promise.race([act, late]).finally(() => {
    clearTimeout(timer);
  });
}
