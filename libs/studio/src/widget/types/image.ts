import { Id } from '@stagedoor/kernel';
import { z } from 'zod';
import { widgetType } from './widget-type';

export const image = widgetType({
  title: 'Image',
  settings: z
    .strictObject({
      type: z.literal('image'),
      image: Id.describe('An uploaded image.'),
      fit: z.enum(['contain', 'cover', 'fill']).default('contain'),
    })
    .describe('An image from media_list.'),
  box: { x: 1640, y: 620, width: 240, height: 240 },
});
