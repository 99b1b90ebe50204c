import { Refusal } from '@stagedoor/kernel';
import { QueryFailedError } from 'typeorm';

const UNIQUE_VIOLATION = '23505';

/** For `catch`, where a unique index is what enforces a rule: unlike a look beforehand, it has no race. */
export function refuseDuplicate(message: string): (error: unknown) => never {
  return (error) => {
    const duplicate = error instanceof QueryFailedError && 'code' in error && error.code === UNIQUE_VIOLATION;
    throw duplicate ? new Refusal('conflict', message) : error;
  };
}
