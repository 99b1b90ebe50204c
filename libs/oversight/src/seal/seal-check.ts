import type { KeyObject } from 'node:crypto';
import { isSigned, linkTo, type Seal } from './seal';

/** Its message names the first seal that does not hold. */
export class Broken extends Error {}

export function isDropped({ subject, day }: Seal, droppedBefore: string): boolean {
  return subject === 'activity' && (day ?? '') < droppedBefore;
}

/** Follows the chain from its first seal. It is the same for a database and for an export. */
export class SealCheck {
  last: Seal | undefined;
  rows = 0;
  private attested = '';

  /** `droppedBefore` is taken on trust until the end, when the chain must have said so. */
  constructor(
    private readonly key: KeyObject,
    private readonly droppedBefore: string,
  ) {}

  next(seal: Seal, found: Pick<Seal, 'count' | 'digest'>): void {
    const number = (this.last?.number ?? 0) + 1;
    if (seal.number !== number) throw new Broken(`Seal ${number} is missing.`);
    if (!isSigned(seal, this.key)) throw broken(seal, 'it was changed, or was not signed with this key');
    if (seal.previous !== linkTo(this.last)) throw broken(seal, 'it does not follow from the seal before it');

    // A day that is due to be dropped may still be there, and must then be as it was.
    const count = isDropped(seal, this.droppedBefore) && found.count === 0 ? 0 : seal.count;
    if (found.count !== count) throw broken(seal, `it covers ${count} rows, and ${found.count} are there`);
    if (count > 0 && found.digest !== seal.digest) throw broken(seal, 'its rows were changed or reordered');
    if (seal.subject === 'retention') this.attested = seal.day ?? '';
    this.rows += count;
    this.last = seal;
  }

  end(): void {
    if (this.attested !== this.droppedBefore)
      throw new Broken(`No seal says that the activity before ${this.droppedBefore} was dropped.`);
  }
}

export function broken({ number, subject, day, at }: Seal, flaw: string): Broken {
  return new Broken(
    `Seal ${number} (${[subject, day].filter(Boolean).join(' of ')}, made at ${at}) is broken: ${flaw}.`,
  );
}
