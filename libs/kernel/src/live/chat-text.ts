import { z } from 'zod';

const CONTROL = /[\p{Cc}\u2028\u2029]/u;

/** Also behind spaces and invisible characters, which a platform may drop. */
export const SLASH_COMMAND = /^[\s\p{Default_Ignorable_Code_Point}]*\//u;

/** What may be said in chat. A platform can have a lower limit on length. */
export const ChatText = z
  .string()
  .trim()
  .min(1, 'must not be empty')
  .max(1000, 'is longer than any platform takes')
  .refine((text) => !CONTROL.test(text), 'must be one line without control characters')
  .refine(
    (text) => !SLASH_COMMAND.test(text),
    'must not start with a slash, as chat commands are not passed on',
  );
