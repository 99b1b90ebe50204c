import { setTimeout } from 'node:timers/promises';

export function pause(milliseconds: number): Promise<void> {
  return setTimeout(milliseconds);
}

/** Repeats a check until it stops throwing. The patience only bounds a failure; it measures nothing. */
export async function eventually<Result>(
  check: () => Result | Promise<Result>,
  patience = 45_000,
): Promise<Result> {
  const deadline = performance.now() + patience;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
      await pause(100);
    }
  }
}
