import { erasableFields } from '@stagedoor/kernel';
import { events } from '@stagedoor/server';
import { code, page, table } from './markdown';

export function eventReference(): string {
  return page(
    'Events',
    'Every type of event. [The journal](journal.md) describes the envelope that they share. A field marked † is personal, and is stored in the erasable `contents` table.',
    table(
      ['Type', 'Version', 'Fields', 'Meaning'],
      events.schemas.map((event) => {
        const erasable = erasableFields(event);
        const fields = Object.keys(event.schema.shape).map(
          (name) => code(name) + (name in erasable ? '†' : ''),
        );
        return [code(event.type), String(event.upcasts.length + 1), fields.join(', '), event.summary];
      }),
    ),
  );
}
