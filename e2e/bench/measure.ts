import { readFileSync } from 'node:fs';
import { Caller } from './caller';

/** From /proc, in which a tick is 10 ms. */
export function cpuOf(pid: number) {
  const ticks = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  return ticks.reduce((sum, count) => sum + 10 * Number(count), 0);
}

/** What the process has in memory now or, with `VmHWM`, had at most. */
export function megabytesOf(pid: number, figure = 'VmRSS') {
  return (
    Number(new RegExp(`${figure}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024
  );
}

export const CALLERS = 32;

export function inTurn(items) {
  let turn = 0;
  return () => items[turn++ % items.length];
}

export const verdict = (met: boolean, target: string) =>
  `${met ? 'meets' : 'MISSES'} the target of ${target}`;

export function reportPeak(pid: number) {
  const peak = megabytesOf(pid, 'VmHWM');
  console.log(`The API node’s peak of ${peak.toFixed()} MB ${verdict(peak < 300, '300')}.`);
}

/** Each of the callers acts again as soon as it is done. Resolves with how often that was, and how long it took. */
export async function repeat(callers, seconds: number, act) {
  const times = [];
  const start = performance.now();
  await Promise.all(
    callers.map(async (caller) => {
      for (let sent = performance.now(); sent < start + seconds * 1000; sent = performance.now()) {
        await act(caller);
        times.push(performance.now() - sent);
      }
    }),
  );
  const elapsed = (performance.now() - start) / 1000;
  times.sort((a, b) => a - b);
  return {
    calls: times.length,
    'calls/s': times.length / elapsed,
    'p50 ms': times[Math.floor(times.length * 0.5)],
    'p99 ms': times[Math.floor(times.length * 0.99)],
  };
}

export async function measure({ url, tool, tokens = [], modern, pid }, count: number, seconds: number) {
  const callers = await Promise.all(
    Array.from({ length: count }, (_, index) => new Caller(url, tokens[index], modern).open()),
  );
  const cpu = cpuOf(pid);
  const figures = await repeat(callers, seconds, (caller) => caller.echo(tool));
  for (const caller of callers) caller.close();
  return { ...figures, 'CPU ms a call': (cpuOf(pid) - cpu) / figures.calls, MB: megabytesOf(pid) };
}

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** The median of the ratios of one figure, round by round, with their range. */
export function ratioOf(ours, theirs, figure: string) {
  const ratios = ours.map((one, round) => one[figure] / theirs[round][figure]);
  const [low, middle, high] = [Math.min(...ratios), median(ratios), Math.max(...ratios)].map((ratio) =>
    ratio.toFixed(2),
  );
  return `${middle} (${low} to ${high})`;
}
