import { ALL_RIGHTS, Name } from '@stagedoor/kernel';
import { z } from 'zod';
import { Edges, NodeOutline } from '../graph/graph';
import { Key, Line } from '../nodes/settings';

export const PackageId = z
  .string()
  .trim()
  .regex(
    /^[a-z][a-z\d-]{0,39}$/,
    'must be up to 40 small letters, digits and dashes, starting with a letter',
  );

const MOST_KILOBYTES = 256;

const labelled = { name: Key, title: Name, description: Line.optional() };

const Setting = z.discriminatedUnion('type', [
  z.strictObject({ ...labelled, type: z.literal('text'), default: Line }),
  z.strictObject({ ...labelled, type: z.literal('number'), default: z.number(), min: z.number().optional() }),
  z.strictObject({ ...labelled, type: z.literal('boolean'), default: z.boolean() }),
  z.strictObject({
    ...labelled,
    type: z.literal('choice'),
    default: Name,
    choices: z.array(Name).min(1).max(50),
  }),
]);

/** Its nodes' settings are checked once the extension's own are filled in. */
const Part = z.strictObject({
  ...labelled,
  nodes: z.array(NodeOutline).max(100),
  edges: Edges.optional().describe('By default, each node leads to the next.'),
});
export type Part = z.output<typeof Part>;

function listOfNamed<Item extends z.ZodType<{ name: string }>>(item: Item): z.ZodDefault<z.ZodArray<Item>> {
  return z
    .array(item)
    .max(20)
    .refine(
      (items) => new Set(items.map(({ name }) => name)).size === items.length,
      'must not have two of one name',
    )
    .default([]);
}

/** Data alone. All that an extension does, it does with Stagedoor's own nodes and widgets. */
export const Manifest = z
  .strictObject({
    id: PackageId,
    version: Name,
    title: Name,
    summary: Line.min(1),
    rights: z
      .array(z.enum(ALL_RIGHTS))
      .describe('All that its parts act with. Whoever installs it must hold them.'),
    settings: listOfNamed(Setting),
    data: listOfNamed(z.strictObject({ name: Key, title: Name, type: z.enum(['counter', 'list']) })),
    widgets: listOfNamed(
      z.strictObject({ name: Key, title: Name, settings: z.record(z.string(), z.unknown()) }),
    ),
    commands: listOfNamed(
      Part.extend({
        command: z.string(),
        aliases: z.array(z.string()).optional(),
        level: z.string().optional(),
      }),
    ),
    automations: listOfNamed(Part),
    functions: listOfNamed(Part),
  })
  .refine(
    (manifest) => Buffer.byteLength(JSON.stringify(manifest)) <= MOST_KILOBYTES * 1024,
    `must be at most ${MOST_KILOBYTES} KB`,
  );
export type Manifest = z.output<typeof Manifest>;
export type ManifestInput = z.input<typeof Manifest>;

export const SettingValues = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
export type SettingValues = z.output<typeof SettingValues>;

/** Those of an older version's values that a manifest still takes. */
export function stillTaken(values: SettingValues, manifest: Manifest): SettingValues {
  const schema = settingsSchemaOf(manifest);
  return Object.fromEntries(
    Object.entries(values).filter(([name, value]) => schema.safeParse({ [name]: value }).success),
  );
}

/** What a channel may set an extension to. */
export function settingsSchemaOf({ settings }: Manifest): z.ZodObject {
  const schemaOf = (setting: z.output<typeof Setting>): z.ZodType =>
    setting.type === 'choice'
      ? z.enum(setting.choices)
      : setting.type === 'number'
        ? z.number().min(setting.min ?? Number.MIN_SAFE_INTEGER)
        : { text: Line, boolean: z.boolean() }[setting.type];
  return z.strictObject(
    Object.fromEntries(
      settings.map((setting) => [
        setting.name,
        schemaOf(setting)
          .meta({ title: setting.title, description: setting.description })
          .prefault(setting.default),
      ]),
    ),
  );
}
