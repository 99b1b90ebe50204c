import type { Listings } from '@stagedoor/gate';
import { fitNames } from '../source/names';

export interface Stock {
  readonly id: string;
  readonly namespace: string;
  readonly listings: Listings;
}

/** Where something that an app names is to be found, and what its source calls it. */
export interface Place {
  readonly id: string;
  readonly namespace: string;
  readonly name: string;
}

/** The prompts and resources of several sources as one list, with the tables that lead back. The oldest source is first. */
export class Shelf {
  readonly listings: Listings = { prompts: [], resources: [], resourceTemplates: [] };
  private readonly prompts = new Map<string, Place>();
  private readonly uris = new Map<string, Place>();

  constructor(private readonly stocks: readonly Stock[]) {
    for (const { id, namespace, listings } of stocks) {
      const names = fitNames(
        namespace,
        listings.prompts.map(({ name }) => name),
        new Set(this.prompts.keys()),
      );
      for (const prompt of listings.prompts) {
        const name = names.get(prompt.name) ?? '';
        this.prompts.set(name, { id, namespace, name: prompt.name });
        this.listings.prompts.push({ ...prompt, name });
      }
      // A URI stays as it is, so that links in results lead somewhere, unless an earlier source has it.
      const claim = (own: string): string => {
        const uri = (this.uris.get(own)?.id ?? id) === id ? own : prefixOf(namespace) + own;
        this.uris.set(uri, { id, namespace, name: own });
        return uri;
      };
      for (const resource of listings.resources)
        this.listings.resources.push({ ...resource, uri: claim(resource.uri) });
      for (const template of listings.resourceTemplates) {
        this.listings.resourceTemplates.push({ ...template, uriTemplate: claim(template.uriTemplate) });
      }
    }
  }

  prompt(name: string): Place | undefined {
    return this.prompts.get(name);
  }

  /** As it is listed, or else by the template that shares the most with it, or else in the only source that has any. */
  resource(uri: string): Place | undefined {
    const prefixed = this.stocks.find(({ namespace }) => uri.startsWith(prefixOf(namespace)));
    if (prefixed) return { ...prefixed, name: uri.slice(prefixOf(prefixed.namespace).length) };
    const [template] = this.listings.resourceTemplates
      .map(({ uriTemplate }) => ({
        place: this.uris.get(uriTemplate),
        stem: uriTemplate.split('{')[0] ?? '',
      }))
      .filter(({ stem }) => uri.startsWith(stem))
      .sort((a, b) => b.stem.length - a.stem.length);
    const holders = this.stocks.filter(
      ({ listings }) => listings.resources.length + listings.resourceTemplates.length > 0,
    );
    const place = this.uris.get(uri) ?? template?.place ?? (holders.length === 1 ? holders[0] : undefined);
    return place && { ...place, name: uri };
  }
}

function prefixOf(namespace: string): string {
  return `stagedoor:${namespace}/`;
}
