import { ChannelEventType } from '@stagedoor/kernel';
import { z } from 'zod';
import { look, widgetType, type WidgetData } from './widget-type';

const Supported = ChannelEventType.exclude(['online', 'offline']);

export const eventList = widgetType({
  title: 'Event list',
  settings: z
    .strictObject({
      type: z.literal('events'),
      events: z.array(Supported).min(1).max(5).default(Supported.options),
      lines: z.int().min(1).max(20).default(5),
      ...look(26, 'left'),
    })
    .describe('The latest follows, subscriptions, gifts, cheers and raids. Needs events:read.'),
  box: { x: 1440, y: 40, width: 440, height: 340 },
  right: 'events:read',
  show: async ({ events, lines }, { db, channel, at }) => ({
    events: await db.query<WidgetData['events']>(
      `SELECT id, type, name, amount FROM channel_events
       WHERE channel = $1 AND type = ANY($2)
         AND (test IS NULL OR (test -> 'showOnStream' = 'true' AND at > $3::timestamptz - interval '1 minute'))
       ORDER BY id DESC LIMIT $4`,
      [channel, events, at, lines],
    ),
  }),
});
