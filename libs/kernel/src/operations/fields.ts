import { z } from 'zod';

export const Id = z.string().min(1).max(100);

/** Control characters, and those that reorder the text around them. */
export const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** What another system calls something, cut down to one printable line. */
export function oneLine(text: string | null | undefined, otherwise: string, length = 100): string {
  return (text ?? '').replace(UNPRINTABLE, ' ').trim().slice(0, length).toWellFormed() || otherwise;
}

export const Name = z
  .string()
  .trim()
  .normalize('NFC')
  .min(1, 'must not be empty')
  .max(100, 'must be at most 100 characters')
  .refine((name) => name.search(UNPRINTABLE) < 0, 'must be one line without control characters');

export const ChannelRef = Name.describe('The id or the name of a channel, as channel_list gives them.');

export const Time = z.string().meta({ format: 'date-time' });

export const Nothing = z.strictObject({});
