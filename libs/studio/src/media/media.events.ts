import { event, type Decider } from '@stagedoor/kernel';
import { z } from 'zod';

export const MediaUploaded = event('MediaUploaded', 'An image or a sound was uploaded to a channel.', {
  media: z.string(),
  size: z.int(),
});
export const MediaDeleted = event('MediaDeleted', 'An uploaded image or sound was deleted.', {
  media: z.string(),
});

/** One stream for each channel, so that its uploads are counted one after another. The files are in an ordinary table. */
export const uploads: Decider<true> = {
  name: 'uploads',
  events: [MediaUploaded, MediaDeleted],
  evolve: () => true,
};
