export type Values = Readonly<Record<string, unknown>>;

export type Choices = readonly { value: string; label: string }[];

/** As much of JSON Schema as the settings of nodes, widgets and extensions use. */
export interface Schema {
  readonly type?: string;
  readonly title?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly const?: unknown;
  readonly enum?: string[];
  readonly format?: string;
  readonly pattern?: string;
  readonly contentMediaType?: string;
  readonly items?: Schema;
  readonly properties?: Record<string, Schema>;
  readonly required?: string[];
  /** Which settings go with each value of one of them. */
  readonly dependsOn?: { setting: string; takes: Record<string, string[]> };
}

const WORDS: Partial<Record<string, string>> = {
  url: 'Address',
  color: 'Colour',
  everySeconds: 'Seconds between runs',
  other: 'Compared with',
  until: 'Ends at',
};

/** “reactToTests” and “switch_scene” as people would write them. */
export function inWords(name: string): string {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();
  return WORDS[name] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** The settings that apply, given the others. */
export function settingsIn({ properties = {}, dependsOn }: Schema, values: Values): [string, Schema][] {
  const dependent = Object.values(dependsOn?.takes ?? {}).flat();
  const taken = dependsOn?.takes[String(values[dependsOn.setting])] ?? [];
  return Object.entries(properties).filter(
    ([name, { const: fixed }]) => fixed === undefined && (!dependent.includes(name) || taken.includes(name)),
  );
}

/** Each default, and the first of each choice that has to be made. */
export function firstValues({ properties = {}, required = [] }: Schema): Values {
  const first = Object.entries(properties).map(
    ([name, one]) =>
      [name, one.const ?? one.default ?? (required.includes(name) ? one.enum?.[0] : undefined)] as const,
  );
  return Object.fromEntries(first.filter(([, value]) => value !== undefined));
}

export function changed(schema: Schema, values: Values, name: string, value: unknown): Values {
  const next = { ...values, [name]: value };
  const kept = settingsIn(schema, next).map(([one]) => one);
  return Object.fromEntries(
    Object.entries(next).filter(
      ([one, given]) =>
        given !== undefined && (kept.includes(one) || schema.properties?.[one]?.const !== undefined),
    ),
  );
}
