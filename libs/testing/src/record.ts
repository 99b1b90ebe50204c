import { createHmac } from 'node:crypto';

/** The admitted calls, each with the hash of its arguments. */
export const ADMITTED = `SELECT type, call, data ->> 'arguments' AS hash FROM activity WHERE type IN ('CallAnswered', 'EffectStarted')`;

/** The inputs that have no row of their own among the admitted. It uses none of Stagedoor's own code. */
export function offTheRecord(inputs: object[], admitted: { hash?: string }[], secret: string): object[] {
  const key = createHmac('sha256', secret).update('sign arguments').digest();
  const unclaimed = new Map<string | undefined, number>();
  for (const { hash } of admitted) unclaimed.set(hash, (unclaimed.get(hash) ?? 0) + 1);
  return inputs.filter((input) => {
    const hash = createHmac('sha256', key).update(JSON.stringify(input)).digest('base64url');
    const left = unclaimed.get(hash) ?? 0;
    unclaimed.set(hash, left - 1);
    return left < 1;
  });
}
