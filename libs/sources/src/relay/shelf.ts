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
  /** What templates start with. No URI starts with the stems of two sources. */
  private readonly stems = new Map<string, Omit<Place, 'name'>>();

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
      const earlier = [...this.stems.keys()];
      const claim = (own: string, taken = (this.uris.get(own)?.id ?? id) !== id): string => {
        const uri = taken ? prefixOf(namespace) + own : own;
        this.uris.set(uri, { id, namespace, name: own });
        return uri;
      };
      for (const resource of listings.resources)
        this.listings.resources.push({ ...resource, uri: claim(resource.uri) });
      for (const template of listings.resourceTemplates) {
        const [stem = ''] = template.uriTemplate.split('{');
        const taken = earlier.some((other) => other.startsWith(stem) || stem.startsWith(other));
        if (!taken) this.stems.set(stem, { id, namespace });
        this.listings.resourceTemplates.push({
          ...template,
          uriTemplate: claim(template.uriTemplate, taken),
        });
      }
    }
  }

  prompt(name: string): Place | undefined {
    return this.prompts.get(name);
  }

  /** As it is listed, or else by the start of a template, or else in the only source that has any. */
  resource(uri: string): Place | undefined {
    const prefixed = this.stocks.find(({ namespace }) => uri.startsWith(prefixOf(namespace)));
    if (prefixed) return { ...prefixed, name: uri.slice(prefixOf(prefixed.namespace).length) };
    const [, byTemplate] = [...this.stems].find(([stem]) => uri.startsWith(stem)) ?? [];
    const { holders } = this;
    const place = this.uris.get(uri) ?? byTemplate ?? (holders.length === 1 ? holders[0] : undefined);
    return place && { ...place, name: uri };
  }

  /** How an app must name a URI that a source gave it, for that to lead back to the source. */
  uriFrom(source: string, uri: string): string {
    const holder = this.holders.find(({ id }) => id === source);
    const place = this.resource(uri);
    const leadsBack = place ? place.id === source && place.name === uri : /^https?:/.test(uri);
    return !holder || leadsBack ? uri : prefixOf(holder.namespace) + uri;
  }

  private get holders(): Stock[] {
    return this.stocks.filter(
      ({ listings }) => listings.resources.length + listings.resourceTemplates.length > 0,
    );
  }
}

function prefixOf(namespace: string): string {
  return `stagedoor:${namespace}/`;
}
