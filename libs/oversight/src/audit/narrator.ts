import { channels, people } from '@stagedoor/accounts';
import { connections } from '@stagedoor/connections';
import { Catalogue, type CallContext } from '@stagedoor/gate';
import { Time, type EventData } from '@stagedoor/kernel';
import { z } from 'zod';
import { outcomeOf, OUTCOMES, type Outcome } from '../activity/outcome';
import type { EntryRow } from './entries';
import { inThePast, PHRASES } from './phrases';
import type { Scope } from './scope';

const Known = z.string().nullable();

export const Entry = z.object({
  id: z.string(),
  at: Time,
  sentence: z.string(),
  tool: Known,
  title: Known.describe('The tool’s title, unless it is a source’s or the app made it up.'),
  outcome: z.enum(OUTCOMES).nullable().describe('Of a call or an effect.'),
  code: Known.describe('Why it was refused.'),
  by: z.enum(['person', 'app', 'automation', 'bot', 'system', 'visitor']),
  automation: Known,
  person: Known,
  personName: Known,
  connection: Known,
  appName: Known,
  channel: Known,
  channelName: Known,
  event: z.record(z.string(), z.unknown()).describe('As it is stored, without its erasable fields.'),
});
export type Entry = z.output<typeof Entry>;

const ATTEMPTS: Record<Outcome, (deed: string) => string> = {
  ok: inThePast,
  pending: (deed) => `began to ${deed}`,
  refused: (deed) => `was not allowed to ${deed}`,
  failed: (deed) => `failed to ${deed}`,
  unknown: (deed) => `tried, with an unknown outcome, to ${deed}`,
};

/** Refusals that say nothing about what was allowed. */
const MISTAKES = ['not_found', 'invalid_input', 'conflict'];

/** Puts rows into words for one reader. */
export class Narrator {
  constructor(
    private readonly scope: Scope,
    private readonly context: CallContext,
  ) {}

  async tellAll(rows: readonly EntryRow[]): Promise<Entry[]> {
    const entries = [];
    for (const row of rows) entries.push(await this.tell(row));
    return entries;
  }

  async tell(row: EntryRow): Promise<Entry> {
    const { work, use } = this.context;
    const { id, type, actor, person, connection, channel, call, stream, data } = row;
    const tool = typeof data.tool === 'string' ? data.tool : null;
    const told = {
      id,
      at: row.at.toISOString(),
      tool,
      title: use(Catalogue).find(tool ?? '')?.title ?? null,
      outcome: outcomeOf(row, work.now),
      code: typeof data.code === 'string' ? data.code : null,
      by: actor.kind,
      automation: actor.kind === 'automation' ? actor.automation : null,
      person,
      personName: person && (await this.nameOf(person)),
      connection,
      appName: connection && ((await work.load(connections, connection))?.appName ?? null),
      channel,
      channelName: channel && (await this.channelName(channel)),
      event: {
        type,
        at: row.at.toISOString(),
        actor,
        person,
        connection,
        channel,
        call,
        stream,
        data: this.visible(data),
      },
    };
    return { ...told, sentence: await this.sentenceOf(row, told) };
  }

  private async sentenceOf(
    row: EntryRow,
    { by, appName, personName, channelName, outcome, code, title, tool }: Omit<Entry, 'sentence'>,
  ): Promise<string> {
    const app = `“${appName ?? 'an app'}”`;
    const of = appName === null ? '' : ` of ${app}`;
    const someone = personName ?? 'Someone';
    const subject = {
      person: someone,
      visitor: someone,
      system: 'Stagedoor',
      app,
      automation: `An automation${of}`,
      bot: `A bot rule${of}`,
    }[by];
    const deed = title === null ? `call “${tool ?? ''}”` : title.charAt(0).toLowerCase() + title.slice(1);
    const attempt =
      outcome && (MISTAKES.includes(code ?? '') ? `could not ${deed}` : ATTEMPTS[outcome](deed));
    const did = attempt ?? (await this.phraseOf(row, app));
    const place = /^Channel(Created|Renamed|Deleted)$/.test(row.type) ? '' : 'in ';
    const forWhom = personName !== null && by !== 'person' && by !== 'visitor' ? ` for ${personName}` : '';
    return `${subject} ${did}${channelName === null ? '' : ` ${place}${channelName}`}${forWhom}`;
  }

  private async phraseOf({ type, data, fields, stream }: EntryRow, app: string): Promise<string> {
    const phrase = PHRASES[type] ?? `recorded ${type}`;
    const about = data.invitedBy ?? data.member ?? data.for ?? stream?.split(':')[1];
    // Names go in last, or one that holds the placeholder would be read as it.
    const words = typeof phrase === 'string' ? phrase : phrase(data, '\0');
    const member = words.includes('\0') && typeof about === 'string' ? await this.nameOf(about) : '';
    const name =
      /^(Automation|BotRule|Overlay|Widget|Extension)/.test(type) &&
      (fields?.name ?? fields?.title ?? data.title);
    return (
      words.replace(/\bAPP\b|\0/g, (blank) => (blank === 'APP' ? app : member)) +
      (typeof name === 'string' ? ` (“${name}”)` : '')
    );
  }

  private async nameOf(person: string): Promise<string> {
    return (await this.context.work.load(people, person))?.name ?? 'someone';
  }

  /** Someone who has left a channel does not learn what it is called now. */
  private async channelName(id: string): Promise<string | null> {
    const { work, seats } = this.context;
    if (this.scope.person === undefined) return (await work.load(channels, id))?.name ?? null;
    return seats.find(({ channel }) => channel === id)?.name ?? null;
  }

  /** A channel's view shows nothing of a connection's other channels. */
  private visible(data: EventData): EventData {
    const { channel } = this.scope;
    if (channel === undefined) return data;
    const selected = data.channels as { id: string }[] | undefined;
    return { ...data, keep: undefined, channels: selected?.filter(({ id }) => id === channel) };
  }
}
