import { UNPRINTABLE } from '../operations/fields';

/** No platform's message is longer. */
const LONGEST = 2000;

/** What came from outside, as one line that can be stored and that leaves the text around it in order. */
export function printable(text: string): string {
  return text.slice(0, LONGEST).replace(UNPRINTABLE, ' ').toWellFormed();
}

/** For comparing as a reader would: without case, accents, decorative letters and invisible characters. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\p{Default_Ignorable_Code_Point}]/gu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim();
}
