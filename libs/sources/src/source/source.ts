import type { Tool } from '@modelcontextprotocol/server';
import type { Work } from '@stagedoor/journal';
import { notFound, type Decider } from '@stagedoor/kernel';
import { sourceEvents, type SourceEvent, type ToolClass, type ToolsDrifted } from './source.events';
export type Drift = ReturnType<typeof ToolsDrifted>['data'];

export interface Pin {
  readonly name: string;
  readonly exposedAs: string;
  readonly digest: string;
  readonly tool: Tool;
}

export interface Source {
  readonly channel: string;
  readonly namespace: string;
  readonly place: string;
  readonly stdio: boolean;
  readonly enabled: boolean;
  readonly removed: boolean;
  readonly revision: number;
  /** If each person signs in by themselves, the one in whose view the tools are pinned. */
  readonly inspector: string | null;
  /** By the source's own names. */
  readonly pins: ReadonlyMap<string, Pin>;
  readonly byExposedName: ReadonlyMap<string, Pin>;
  /** Each with the digest of the definition that was classed. */
  readonly classes: ReadonlyMap<string, { class: ToolClass; digest: string }>;
  readonly drift: Drift;
  /** Whether those who manage it know that something waits to be accepted. */
  readonly told: boolean;
}

const NO_TOOLS = {
  pins: new Map(),
  byExposedName: new Map(),
  classes: new Map(),
  drift: { changed: [], added: [], gone: [] },
  told: false,
};

export const sources: Decider<Source, SourceEvent> = {
  name: 'source',
  events: sourceEvents,
  evolve(source, { type, data, channel, person }) {
    if (type === 'SourceAdded') {
      return {
        ...data,
        ...NO_TOOLS,
        channel: channel ?? '',
        enabled: false,
        removed: false,
        revision: 0,
        inspector: null,
      };
    }
    if (!source) return undefined;
    switch (type) {
      case 'SourceSwitched':
        return { ...source, ...data };
      case 'CredentialsChanged':
        return { ...source, revision: source.revision + 1, inspector: null };
      case 'SignInRequired':
        return { ...source, revision: source.revision + 1, inspector: person };
      case 'ToolsPinned': {
        const pins = new Map([...source.pins].filter(([name]) => !data.dropped.includes(name)));
        for (const { definition, ...pin } of data.tools)
          pins.set(pin.name, { ...pin, tool: JSON.parse(definition) as Tool });
        return {
          ...source,
          pins,
          byExposedName: new Map([...pins.values()].map((pin) => [pin.exposedAs, pin])),
          told: false,
        };
      }
      case 'ToolsClassed':
        return {
          ...source,
          classes: new Map([
            ...source.classes,
            ...data.tools.map(({ name, digest }) => [name, { class: data.class, digest }] as const),
          ]),
        };
      case 'ToolsDrifted':
        return { ...source, drift: data, told: source.told || data.changed.length + data.added.length > 0 };
      case 'SourceRemoved':
        return { ...source, ...NO_TOOLS, place: '', enabled: false, removed: true };
    }
  },
};

export const RIGHT_OF_CLASS = {
  read: 'sources:read',
  write: 'sources:write',
  high_risk: 'sources:risky',
} as const;

/** A tool that nobody classed is a write, whatever the source says of it. Read holds for one definition alone. */
export function classOf({ classes, pins }: Source, name: string, offered?: string): ToolClass {
  const given = classes.get(name);
  const outdated = given?.class === 'read' && given.digest !== (pins.get(name)?.digest ?? offered);
  return !given || outdated ? 'write' : given.class;
}

function isWithheld({ drift }: Source, name: string): boolean {
  return drift.changed.includes(name) || drift.gone.includes(name);
}

/** The tools that apps can be offered. */
export function liveTools(source: Source): { pin: Pin; class: keyof typeof RIGHT_OF_CLASS }[] {
  return [...(source.enabled ? source.pins.values() : [])].flatMap((pin) => {
    const kind = classOf(source, pin.name);
    return kind === 'hidden' || isWithheld(source, pin.name) ? [] : [{ pin, class: kind }];
  });
}

/** An id from another channel reads as not found. */
export async function sourceIn(work: Work, channel: string, id: string): Promise<Source> {
  const source = await work.load(sources, id);
  if (source?.channel !== channel || source.removed) throw notFound('source in this channel');
  return source;
}
