import { createHash, randomBytes } from 'node:crypto';
import {
  erasableFields,
  type Envelope,
  type Event,
  type EventData,
  type EventSchema,
} from '@stagedoor/kernel';
import { stringify } from 'safe-stable-stringify';
import { newId } from '../id';

/** An event as `events` and `activity` hold it. */
export interface Row extends Envelope {
  readonly type: string;
  readonly schema_version: number;
  readonly data: EventData;
  readonly content_id: string | null;
  /** Lets a seal cover the content without containing it. The salt goes with the content, and so does any use. */
  readonly content_digest: string | null;
}

export interface ContentRow {
  readonly id: string;
  readonly salt: string;
  readonly fields: EventData;
}

export function digestOfContent({ salt, fields }: ContentRow): string {
  return createHash('sha256')
    .update(salt + stringify(fields))
    .digest('base64url');
}

/** A row as it is read, with its content unless that was erased. */
export interface JoinedRow extends Row {
  readonly fields: EventData | null;
}

/** Knows every type of event, and so how each is stored and read back. */
export class EventCatalogue {
  private readonly types = new Map<string, { schema: EventSchema; erasable: EventData }>();

  constructor(readonly schemas: readonly EventSchema[]) {
    for (const schema of schemas) {
      if (this.types.has(schema.type)) throw new Error(`Two events are called ${schema.type}.`);
      this.types.set(schema.type, { schema, erasable: erasableFields(schema) });
    }
  }

  encode(event: Event & Envelope): { row: Row; content?: ContentRow } {
    const { type, data, at, actor, person, connection, channel, call } = event;
    const { schema, erasable } = this.find(type);
    const row = {
      type,
      schema_version: schema.upcasts.length + 1,
      at,
      actor,
      person,
      connection,
      channel,
      call,
      data,
      content_id: null,
      content_digest: null,
    };
    const entries = Object.entries(data).filter(([, value]) => value !== undefined);
    const personal = entries.filter(([name]) => name in erasable);
    if (personal.length === 0) return { row };

    const content = {
      id: newId(),
      salt: randomBytes(16).toString('base64url'),
      fields: Object.fromEntries(personal),
    };
    return {
      content,
      row: {
        ...row,
        // The null keeps the field's place, so that after erasure a change still shows which fields it had.
        data: Object.fromEntries(entries.map(([name, value]) => [name, name in erasable ? null : value])),
        content_id: content.id,
        content_digest: digestOfContent(content),
      },
    };
  }

  decode(row: JoinedRow): Event & Envelope {
    const { type, at, actor, person, connection, channel, call } = row;
    const { schema, erasable } = this.find(type);
    if (row.schema_version > schema.upcasts.length + 1) {
      throw new Error(`A ${type} event was written by a newer release of Stagedoor.`);
    }
    const content =
      row.fields ?? Object.fromEntries(Object.entries(erasable).filter(([name]) => name in row.data));
    const data = schema.upcasts
      .slice(row.schema_version - 1)
      .reduce((old, upcast) => upcast(old), { ...row.data, ...content });
    return { type, data, at, actor, person, connection, channel, call };
  }

  private find(type: string): { schema: EventSchema; erasable: EventData } {
    const found = this.types.get(type);
    if (!found) throw new Error(`The event type ${type} is unknown to this release of Stagedoor.`);
    return found;
  }
}
