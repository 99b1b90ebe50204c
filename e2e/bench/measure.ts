import { readFileSync } from 'node:fs';
import { Caller } from './caller';

/** From /proc, in which a tick is 10 ms. */
export function cpuOf(pid: number) {
  const ticks = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  return ticks.reduce((sum, count) => sum + 10 * Number(count), 0);
}

export const megabytesOf = (pid) =>
  Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

/** Each caller makes its next call when it has the last answer. */
export async function measure({ url, tool, tokens = [], modern, pid }, count: number, seconds: number) {
  const callers = await Promise.all(
    Array.from({ length: count }, (_, index) => new Caller(url, tokens[index], modern).open()),
  );
  const times = [];
  const [cpu, start] = [cpuOf(pid), performance.now()];
  await Promise.all(
    callers.map(async (caller) => {
      for (let sent = performance.now(); sent < start + seconds * 1000; sent = performance.now()) {
        await caller.echo(tool);
        times.push(performance.now() - sent);
      }
      caller.close();
    }),
  );
  const elapsed = (performance.now() - start) / 1000;
  times.sort((a, b) => a - b);
  return {
    calls: times.length,
    'calls/s': times.length / elapsed,
    'p50 ms': times[Math.floor(times.length * 0.5)],
    'p99 ms': times[Math.floor(times.length * 0.99)],
    'CPU ms a call': (cpuOf(pid) - cpu) / times.length,
    MB: megabytesOf(pid),
  };
}

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}
