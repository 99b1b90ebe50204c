import { projection } from '@stagedoor/journal';
import { ALL_RIGHTS, event, type Decider, type EventOf, type Right } from '@stagedoor/kernel';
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
    /** Which of chat, events and music it could read at the time. */
    reads: z.array(z.enum(ALL_RIGHTS)),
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
  /** The connections that were given the present one, and what each could read. */
  readonly recipients: Readonly<Record<string, readonly Right[]>>;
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
        recipients: {},
        everGiven: url?.everGiven ?? [],
      };
    if (!url) return undefined;
    if (type !== 'OverlayUrlGiven') return { ...url, exists: type === 'OverlayUrlRotated', recipients: {} };
    const recipient = connection ?? '';
    return {
      ...url,
      recipients: { ...url.recipients, [recipient]: data.reads },
      everGiven: [...new Set([...url.everGiven, recipient])],
    };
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
      everGiven.map((connection) => ({ connection, id, kind, channel, works: connection in recipients })),
    );
  },
});
