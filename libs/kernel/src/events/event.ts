import { z } from 'zod';

export type EventData = Record<string, unknown>;

export interface Event<Type extends string = string, Data = EventData> {
  readonly type: Type;
  readonly data: Data;
}

/** Lifts stored data by one schema version. */
export type Upcast = (old: EventData) => EventData;

export interface EventSchema {
  readonly type: string;
  readonly summary: string;
  readonly schema: z.ZodObject;
  /** One for each past version, oldest first, so the present version is their number plus one. */
  readonly upcasts: readonly Upcast[];
}

interface EventType<Type extends string, Shape extends z.ZodRawShape> extends EventSchema {
  (data: z.input<z.ZodObject<Shape>>): Event<Type, z.output<z.ZodObject<Shape>>>;
}

/** The union of the events that a list of event types makes. */
export type EventOf<Types extends readonly ((data: never) => unknown)[]> = ReturnType<Types[number]>;

export function event<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  summary: string,
  shape: Shape,
  upcasts: readonly Upcast[] = [],
): EventType<Type, Shape> {
  const schema = z.object(shape);
  const make = (data: unknown): Event<Type, z.output<typeof schema>> => ({ type, data: schema.parse(data) });
  return Object.assign(make, { type, summary, schema, upcasts });
}

const placeholders = z.registry<{ erased: unknown }>();

/** Marks a top-level field as personal: the journal keeps it apart, and it reads as `erased` once gone. */
export function erasable<Schema extends z.ZodType>(schema: Schema, erased: z.output<Schema>): Schema {
  const marked = schema.clone();
  placeholders.add(marked, { erased });
  return marked;
}

/** The erasable fields of an event type, each with the value that stands in for it after erasure. */
export function erasableFields({ schema }: EventSchema): EventData {
  return Object.fromEntries(
    Object.entries<z.ZodType>(schema.shape).flatMap(([name, field]) => {
      const mark = placeholders.get(field);
      return mark ? [[name, mark.erased]] : [];
    }),
  );
}
