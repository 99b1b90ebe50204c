import { projection } from '@stagedoor/journal';
import { event, type Decider, type EventOf } from '@stagedoor/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import type { DisplayKind } from '../overlay/display';

export const OverlayUrlMade = event('OverlayUrlMade', 'An overlay or a widget that had no URL got one.', {
  kind: z.enum(['overlay', 'widget']),
});
export const OverlayUrlGiven = event(
  'OverlayUrlGiven',
  'An app was given the URL of an overlay or a widget.',
  {
    /** The connection that this one replaces, if that is how it came by it. */
    insteadOf: z.string().optional(),
  },
);
export const OverlayUrlRotated = event(
  'OverlayUrlRotated',
  'The URL of an overlay or a widget was replaced by a new one.',
  {},
);
export const OverlayUrlRevoked = event(
  'OverlayUrlRevoked',
  'The URL of an overlay or a widget was withdrawn, or went with it.',
  {},
);

const events = [OverlayUrlMade, OverlayUrlGiven, OverlayUrlRotated, OverlayUrlRevoked];

/** Who has a URL. The URL itself is in an ordinary table. */
interface DisplayUrl {
  readonly channel: string;
  readonly kind: DisplayKind['name'];
  readonly exists: boolean;
  /** The connections that were given the present one. */
  readonly recipients: readonly string[];
  /** Those that were ever given one. */
  readonly everGiven: readonly string[];
}

/** One stream for each overlay and widget, under its id. */
export const displayUrls: Decider<DisplayUrl, EventOf<typeof events>> = {
  name: 'overlay-url',
  events,
  evolve(url, { type, data, channel, connection }) {
    if (type === 'OverlayUrlMade')
      return {
        ...data,
        channel: channel ?? '',
        exists: true,
        recipients: [],
        everGiven: url?.everGiven ?? [],
      };
    if (!url) return undefined;
    if (type !== 'OverlayUrlGiven') return { ...url, exists: type === 'OverlayUrlRotated', recipients: [] };
    const joined = (those: readonly string[]): string[] => [
      ...those.filter((one) => one !== connection && one !== data.insteadOf),
      connection ?? '',
    ];
    return { ...url, recipients: joined(url.recipients), everGiven: joined(url.everGiven) };
  },
};

/** Finds the URLs that a connection was given. */
@Entity('url_recipients')
export class RecipientRow {
  @PrimaryColumn('text') connection!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') kind!: DisplayKind['name'];
  @Column('text') channel!: string;
  /** Whether the one that it was given still works. */
  @Column('boolean') works!: boolean;
}

export const recipientsView = projection({
  decider: displayUrls,
  tables: [RecipientRow],
  async save(db, id, { kind, channel, recipients, everGiven }) {
    await db.delete(RecipientRow, { id });
    await db.insert(
      RecipientRow,
      everGiven.map((connection) => ({
        connection,
        id,
        kind,
        channel,
        works: recipients.includes(connection),
      })),
    );
  },
});
