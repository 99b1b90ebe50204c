import { z } from 'zod';

export const Email = z
  .string()
  .trim()
  .toLowerCase()
  .normalize('NFC')
  .max(254)
  .regex(z.regexes.unicodeEmail, 'must be an email address');

/** Normalised, so that an accent matches however the keyboard composed it. */
export const Password = z.string().max(256, 'must be at most 256 characters').normalize('NFKC');

export const NewPassword = Password.min(10, 'must be at least 10 characters');
