import { Id, later, MINUTE } from '@stagedoor/kernel';
import { MoreThan } from 'typeorm';
import { z } from 'zod';
import { AlertRow } from '../widget.tables';
import { look, widgetType } from './widget-type';

/** A page that was cut off for less than this still shows the alerts of that time. */
const CATCH_UP = 2 * MINUTE;

export const alerts = widgetType({
  title: 'Alerts',
  settings: z
    .strictObject({
      type: z.literal('alerts'),
      image: Id.optional().describe('An uploaded image, for alerts that have none.'),
      sound: Id.optional().describe('An uploaded sound, for alerts that have none.'),
      seconds: z.int().min(1).max(60).default(6),
      volume: z.int().min(0).max(100).default(70),
      ...look(48, 'center'),
    })
    .describe('Shows what alert nodes and alert_show send, one after another. Needs events:read.'),
  box: { x: 560, y: 80, width: 800, height: 420 },
  right: 'events:read',
  show: async (_, { db, channel, at }) => ({
    alerts: (
      await db.find(AlertRow, {
        where: { channel, at: MoreThan(later(at, -CATCH_UP)) },
        order: { id: 'DESC' },
        take: 200,
      })
    ).reverse(),
  }),
});
