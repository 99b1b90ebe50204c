import { Injectable } from '@nestjs/common';
import { Journal } from '@stagedoor/journal';
import { LRUCache } from 'lru-cache';
import { DataSource } from 'typeorm';
import { sources, type Pin, type Source } from '../source/source';
import { SourceRow, ToolNameRow } from '../source/source.view';

/** Finds the source behind a tool's name or a namespace, by table. What it remembers, it checks. */
@Injectable()
export class Routes {
  private readonly known = new LRUCache<string, string>({ max: 50_000 });

  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
  ) {}

  async toNamespace(namespace: string): Promise<{ id: string; source: Source } | undefined> {
    const lookUp = async (): Promise<string | undefined> =>
      (await this.database.manager.findOneBy(SourceRow, { namespace }))?.id;
    return this.find(`/${namespace}`, lookUp, ({ removed }) => !removed);
  }

  async toTool(name: string, namespace: string | undefined): Promise<{ id: string; pin: Pin } | undefined> {
    const pinIn = (source: Source): Pin | undefined =>
      (namespace === undefined ? source.byExposedName : source.pins).get(name);
    const lookUp = async (): Promise<string | undefined> => {
      if (namespace !== undefined)
        return (await this.database.manager.findOneBy(SourceRow, { namespace }))?.id;
      return /^\w{1,40}$/.test(name)
        ? (await this.database.manager.findOneBy(ToolNameRow, { name }))?.source
        : undefined;
    };
    const found = await this.find(
      namespace === undefined ? ` ${name}` : `/${namespace}`,
      lookUp,
      (source) => pinIn(source) !== undefined,
    );
    const pin = found && pinIn(found.source);
    return pin && { id: found.id, pin };
  }

  private async find(
    key: string,
    lookUp: () => Promise<string | undefined>,
    fits: (source: Source) => boolean,
  ): Promise<{ id: string; source: Source } | undefined> {
    const remembered = this.known.get(key);
    const cached =
      remembered === undefined
        ? undefined
        : await this.journal.glance((work) => work.load(sources, remembered));
    if (remembered !== undefined && cached && fits(cached)) return { id: remembered, source: cached };

    const id = await lookUp();
    const source = id === undefined ? undefined : await this.journal.read(sources, id);
    if (id === undefined || !source || !fits(source)) return undefined;
    this.known.set(key, id);
    return { id, source };
  }
}
