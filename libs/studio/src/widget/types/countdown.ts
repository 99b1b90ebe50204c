import { SECOND } from '@stagedoor/kernel';
import { z } from 'zod';
import { Label, look, widgetType } from './widget-type';

const secondsOf = (until: string | undefined): number =>
  until === undefined ? 0 : Date.parse(until) / SECOND;

/** The last second that a time can be written for. */
const END_OF_TIME = Date.UTC(9999, 0) / SECOND;

export const countdown = widgetType({
  title: 'Countdown',
  settings: z
    .strictObject({
      type: z.literal('countdown'),
      label: Label.default('Starting in'),
      until: z
        .string()
        .trim()
        .overwrite((time) => time.replace(/(T\d\d:\d\d)(?=[Z+-])/, '$1:00'))
        .check(
          z.iso.datetime({
            offset: true,
            error: 'must be a time with its zone, such as 2027-01-31T20:00+01:00',
          }),
        )
        .optional(),
      doneText: Label.default('').describe('Shown once the time is up.'),
      ...look(44, 'center'),
    })
    .describe(
      'Counts down to a time. A widget_update node or widget_set_value can start it, or add seconds.',
    ),
  box: { x: 660, y: 560, width: 600, height: 180 },
  value: {
    is: 'number',
    setting: 'until',
    startsAs: ({ until }) => secondsOf(until),
    floor: (at) => at.getTime() / SECOND,
  },
  show: ({ until }, { value }) => ({
    endsAt: new Date(Math.min(Number(value?.number ?? secondsOf(until)), END_OF_TIME) * SECOND).toISOString(),
  }),
});
