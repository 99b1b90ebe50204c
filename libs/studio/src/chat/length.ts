import type { Traits } from '@stagedoor/platforms';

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
