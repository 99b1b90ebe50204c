import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Injectable } from '@nestjs/common';
import split from 'split2';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { isSigned, keyFromText, linkTo, RowDigest, Seal, signed, textOfKey } from './seal';
import { Broken, SealCheck } from './seal-check';
import { ROWS_A_SEAL, SealStore } from './seal-store';
import { Sealer } from './sealer';
import { verdictOf, type Verification } from './verify-database';

const FORMAT = 'stagedoor-sealed-1';

const Head = z.strictObject({
  format: z.literal(FORMAT),
  publicKey: z.base64url().length(43),
  droppedBefore: z.string(),
});
const Line = z.union([
  z.strictObject({ row: z.looseObject({}) }),
  z.strictObject({ seal: Seal }),
  z.strictObject({ end: z.strictObject({ last: z.string(), signature: z.string() }) }),
]);

/** A head, then each seal after its rows, and a signed end, by which a file that was cut short shows. */
@Injectable()
export class SealedExport {
  private readonly store: SealStore;

  constructor(
    private readonly sealer: Sealer,
    database: DataSource,
  ) {
    this.store = new SealStore(database.manager);
  }

  /** About how many lines it has. */
  async length(): Promise<number> {
    const [row] = await this.store.db.query<{ count: string }[]>(
      'SELECT (SELECT count(*) FROM seals) + (SELECT count(*) FROM events) + (SELECT count(*) FROM activity) AS count',
    );
    return Number(row?.count) + 2;
  }

  async *lines(mayGoOn: () => Promise<unknown>): AsyncGenerator<string> {
    const { store, sealer } = this;
    const line = (value: object): string => `${JSON.stringify(value)}\n`;
    await sealer.catchUp();
    const droppedBefore = (await store.newest('retention'))?.day ?? '';
    const [kept, last] = [await sealer.copy.read(), await store.newest()];
    yield line({ format: FORMAT, publicKey: textOfKey(sealer.key), droppedBefore });
    for await (const { seal, rows } of store.walk(last?.number ?? 0, droppedBefore)) {
      if (seal.number % 100 === 0 || rows.length >= ROWS_A_SEAL) await mayGoOn();
      yield rows.map((row) => line({ row })).join('') + line({ seal });
    }
    // A database whose end was cut off must not come out as a whole one.
    const whole = !kept || linkTo(await store.numbered(kept.number)) === linkTo(kept);
    if (whole) yield line({ end: signed({ last: linkTo(last) }, sealer.key) });
  }
}

/** Without a key, it takes the one that the file names. */
export function verifyExport(file: string, publicKey: string | undefined): Promise<Verification> {
  return verdictOf(async () => {
    let state: { check: SealCheck; key: string } | undefined;
    let [digest, number, ended] = [new RowDigest(), 0, false];
    for await (const text of linesOf(file)) {
      number++;
      if (text.trim() === '') continue;
      if (!state) {
        const head = Head.safeParse(jsonIn(text)).data;
        if (!head) throw new Broken('This is not a sealed export. An admin gets one under Admin › Proof.');
        if (publicKey !== undefined && head.publicKey !== publicKey)
          throw new Broken(
            `The file names the key ${head.publicKey}, and not ${publicKey}. If it is another installation’s, give that one’s key with --key.`,
          );
        state = {
          check: new SealCheck(keyFromText(head.publicKey), head.droppedBefore),
          key: head.publicKey,
        };
        continue;
      }
      const { check, key } = state;
      const line = Line.safeParse(jsonIn(text)).data;
      if (!line || ended)
        throw new Broken(
          `Seal ${(check.last?.number ?? 0) + 1} is broken: line ${number} is not part of an export.`,
        );
      if ('row' in line) digest.add(line.row);
      else if ('seal' in line) {
        check.next(line.seal, digest.finish());
        digest = new RowDigest();
      } else
        ended =
          digest.count === 0 && line.end.last === linkTo(check.last) && isSigned(line.end, keyFromText(key));
    }
    if (!state) throw new Broken('The file is empty.');
    const seals = state.check.last?.number ?? 0;
    if (!ended) throw new Broken(`Seal ${seals + 1} is missing: the end of the record was cut off.`);
    state.check.end();
    const trust =
      publicKey === undefined
        ? ' That key is the file’s own claim: compare it with the one under Admin › Proof, or give that with --key.'
        : '';
    return `${seals} seals over ${state.check.rows} rows hold, under the key ${state.key}.${trust}`;
  });
}

/** Not by `readline`, which since Node 24 also ends a line at U+2028, and a row may hold that. */
function linesOf(file: string): AsyncIterable<string> {
  const lines = split();
  // A failure reaches the reader, through the last stream.
  pipeline(createReadStream(file), lines).catch(() => undefined);
  return lines;
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}
