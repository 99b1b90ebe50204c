import type { Traits } from '@stagedoor/platforms';

/** No platform's message is longer. */
const LONGEST = 2000;

/** What came from outside, as one line that can be stored and that leaves the text around it in order. */
export function printable(text: string): string {
  return text
    .slice(0, LONGEST)
    .replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, ' ')
    .toWellFormed();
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

export function lengthOf(text: string, { unit }: Traits['length']): number {
  return unit === 'bytes' ? Buffer.byteLength(text) : Array.from(text).length;
}

export function clip(text: string, limit: Traits['length']): string {
  if (lengthOf(text, limit) <= limit.most) return text;
  let kept = '';
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (lengthOf(`${kept}${segment}…`, limit) > limit.most) break;
    kept += segment;
  }
  return `${kept}…`;
}
