import { createHmac } from 'node:crypto';

/** Those of the inputs for which no admitted call is among the rows of `activity`. */
export function offTheRecord(inputs: object[], rows, secret: string) {
  const key = createHmac('sha256', secret).update('sign arguments').digest();
  const hashes = new Set(rows.map(({ hash }) => hash));
  return inputs.filter(
    (input) => !hashes.has(createHmac('sha256', key).update(JSON.stringify(input)).digest('base64url')),
  );
}

export const ADMITTED = `SELECT call, data ->> 'arguments' AS hash FROM activity WHERE type IN ('CallAnswered', 'EffectStarted')`;
