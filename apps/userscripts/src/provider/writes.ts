import { Stored } from '@stagedoor/browser-kit/stored';

const [WRITES_A_MINUTE, MINUTE] = [30, 60_000];
const [MOST_ENTRIES, RETENTION] = [1000, 30 * 24 * 60 * MINUTE];

interface Activity {
  readonly time: number;
  readonly tool: string;
  readonly senderId: string;
  readonly argsHash: string;
  readonly targetUuid?: string;
  readonly result: 'ok' | 'error';
  /** A failure's code or a refusal, and never words that could quote the arguments. */
  readonly message?: string;
}

/** Newest first. */
export const activity = new Stored<Activity[]>('activity', []);

export function retained(entries: readonly Activity[]): Activity[] {
  return entries.filter(({ time }) => time > Date.now() - RETENTION).slice(0, MOST_ENTRIES);
}

export async function record(entry: Omit<Activity, 'time'>): Promise<void> {
  await activity.update((entries) => retained([{ ...entry, time: Date.now() }, ...entries]));
}

/** Counts a write, or says how many seconds the caller must wait. The count is in session storage, to outlast the worker. */
export async function admitWrite(caller: string): Promise<number | undefined> {
  let wait: number | undefined;
  await new Stored<number[]>(`writes:${caller}`, [], 'session').update((times) => {
    const now = Date.now();
    const recent = times.filter((time) => time > now - MINUTE);
    if (recent.length < WRITES_A_MINUTE) return [...recent, now];
    wait = Math.ceil((Math.min(...recent) + MINUTE - now) / 1000);
    return recent;
  });
  return wait;
}
