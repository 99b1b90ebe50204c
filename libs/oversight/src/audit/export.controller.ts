import { pipeline } from 'node:stream/promises';
import { Controller, Post, Req, Res } from '@nestjs/common';
import {
  BrowserCallers,
  browserOf,
  Gate,
  readJson,
  requireOwnOrigin,
  Settings,
  type Caller,
} from '@stagedoor/gate';
import { now, Refusal } from '@stagedoor/kernel';
import { stringify } from 'csv-stringify/sync';
import type { Request, Response } from 'express';
import { z } from 'zod';
import { showSeals } from '../seal/seal.operations';
import { SealedExport } from '../seal/sealed-export';
import { countEntries, listEntries } from './audit.operations';
import type { Entry } from './narrator';

const Asked = z.looseObject({ format: z.enum(['jsonl', 'csv', 'sealed']) });

const COLUMNS = [
  'at',
  'sentence',
  'event.type',
  'by',
  'personName',
  'appName',
  'channelName',
  'tool',
  'outcome',
  'code',
  'person',
  'connection',
  'channel',
  'event.call',
];

/** Not an operation, as its answer is a stream. Each page of it passes the gate, so it ends when the right to it does. */
@Controller('api/export')
export class ExportController {
  constructor(
    private readonly gate: Gate,
    private readonly callers: BrowserCallers,
    private readonly sealed: SealedExport,
    private readonly settings: Settings,
  ) {}

  @Post('audit')
  async export(@Req() request: Request, @Res() response: Response): Promise<void> {
    requireOwnOrigin(request, this.settings);
    const caller = await this.callers.find(browserOf(request, response, this.settings.publicUrl));
    if (caller.kind !== 'person') throw new Refusal('sign_in_required', 'Sign in first.');
    const asked = Asked.safeParse(await readJson(request, response)).data;
    if (!asked) throw new Refusal('invalid_input', 'format: must be jsonl, csv or sealed.');

    const { format, ...filter } = asked;
    const { count, lines } =
      format === 'sealed'
        ? await this.whole(caller)
        : await this.filtered(format, { until: now().toISOString(), ...filter }, caller);
    response.status(200).attachment(`stagedoor-${format === 'sealed' ? 'sealed.jsonl' : `record.${format}`}`);
    response.set({
      'Cache-Control': 'no-store',
      'Stagedoor-Rows': String(count),
      'Content-Type': format === 'csv' ? 'text/csv' : 'application/jsonl',
    });
    // A failure midway breaks the connection, which is how the reader can tell a part from the whole.
    await pipeline(lines, response).catch(() => undefined);
  }

  private async whole(caller: Caller): Promise<{ count: unknown; lines: AsyncIterable<string> }> {
    const mayGoOn = (): Promise<unknown> => this.gate.call(showSeals, {}, caller);
    await mayGoOn();
    return { count: await this.sealed.length(), lines: this.sealed.lines(mayGoOn) };
  }

  private async filtered(
    format: 'csv' | 'jsonl',
    filter: object,
    caller: Caller,
  ): Promise<{ count: unknown; lines: AsyncIterable<string> }> {
    const { gate } = this;
    async function* lines(): AsyncGenerator<string> {
      let after: unknown;
      do {
        const page = await gate.call(listEntries, { ...filter, limit: 200, after }, caller);
        const [entries, first] = [page.items as Entry[], after === undefined];
        yield format === 'csv'
          ? stringify(entries, {
              columns: COLUMNS,
              header: first,
              bom: first,
              escape_formulas: true,
              record_delimiter: 'windows',
            })
          : entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
        after = page.next;
      } while (after !== undefined);
    }
    return { count: (await gate.call(countEntries, filter, caller)).count, lines: lines() };
  }
}
