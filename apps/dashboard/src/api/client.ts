import type { Operations } from './operations.generated';

export type OperationName = keyof Operations;
export type Input<Name extends OperationName> = Operations[Name]['input'];
export type Output<Name extends OperationName> = Operations[Name]['output'];

export type ListName = {
  [Name in OperationName]: Output<Name> extends { items: object[] } ? Name : never;
}[OperationName];
export type Item<Name extends ListName> = Output<Name>['items'][number];

export class Problem extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Problem && codes.includes(error.code);
}

export async function call<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const { ok, body } = await post(name, input).catch(() => {
    throw new Problem('unavailable', 'Stagedoor cannot be reached. Check that it is running.');
  });
  if (ok) return body as Output<Name>;
  const { code, detail } = body as { code: string; detail: string };
  throw new Problem(code, detail);
}

async function post(name: string, input: object): Promise<{ ok: boolean; body: unknown }> {
  const response = await fetch(`/api/${name}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(input),
  });
  return { ok: response.ok, body: await response.json() };
}
