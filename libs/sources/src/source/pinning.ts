import { isDeepStrictEqual } from 'node:util';
import { notFound, type Decision } from '@stagedoor/kernel';
import type { OfferedTool } from '../upstream/offers';
import { fitNames } from './names';
import type { Source } from './source';
import { ToolsDrifted, ToolsPinned, type SourceEvent } from './source.events';

type Rule = Decision<Source, SourceEvent>;

/** Notes how what a source offers differs from its pins. */
export function compare(offered: readonly OfferedTool[]): Rule {
  return (source) => {
    if (!source || source.removed) return [];
    const sound = new Map(offered.filter(({ flaw }) => !flaw).map(({ name, digest }) => [name, digest]));
    const drift = {
      changed: [...source.pins.values()]
        .filter(({ name, digest }) => (sound.get(name) ?? digest) !== digest)
        .map(({ name }) => name)
        .sort(),
      added: [...sound.keys()].filter((name) => !source.pins.has(name)).sort(),
      gone: [...source.pins.keys()].filter((name) => !sound.has(name)).sort(),
    };
    return isDeepStrictEqual(drift, source.drift) ? [] : [ToolsDrifted(drift)];
  };
}

export function pinTools(tools: readonly OfferedTool[], dropped: string[], taken: ReadonlySet<string>): Rule {
  return (source) => {
    if (!source) throw notFound('source');
    const fresh = tools.filter(({ name, digest }) => source.pins.get(name)?.digest !== digest);
    if (fresh.length + dropped.length === 0) return [];
    const names = fitNames(
      source.namespace,
      fresh.map(({ name }) => name).filter((name) => !source.pins.has(name)),
      taken,
    );

    const pinned = fresh.map((tool) => ({
      ...tool,
      exposedAs: source.pins.get(tool.name)?.exposedAs ?? names.get(tool.name) ?? '',
    }));
    return [ToolsPinned({ tools: pinned, dropped })];
  };
}
