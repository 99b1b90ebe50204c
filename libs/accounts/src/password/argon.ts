import * as argon2 from '@node-rs/argon2';
import pLimit from 'p-limit';

/** Each takes 19 MB and a thread of the pool that files and DNS need too. */
const oneAtATime = pLimit(1);

/** argon2id with the library's defaults. */
export function hash(password: string): Promise<string> {
  return oneAtATime(() => argon2.hash(password));
}

export function verify(hashed: string, password: string): Promise<boolean> {
  return oneAtATime(() => argon2.verify(hashed, password));
}
