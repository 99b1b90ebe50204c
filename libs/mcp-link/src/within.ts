/** For what takes no signal. It goes on, but nobody waits for it. */
export function within<Value>(
  milliseconds: number,
  work: Promise<Value>,
  signal?: AbortSignal,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const stop = (): void => {
      reject(new Error('It was stopped.'));
    };
    const timer = setTimeout(
      reject,
      milliseconds,
      new Error(`No answer came within ${milliseconds / 1000} seconds.`),
    );
    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop);
    void work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
    });
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
