import { Injectable } from '@nestjs/common';
import type { SourceDirectory, SourceOnOffer } from '@stagedoor/connections';
import type { Work } from '@stagedoor/journal';
import type { Right, Seat } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { SignIns } from '../sign-in/sign-ins';
import { liveTools, RIGHT_OF_CLASS, sourceIn, sources } from './source';
import { SourceRow } from './source.view';

@Injectable()
export class Directory implements SourceDirectory {
  constructor(
    private readonly database: DataSource,
    private readonly signIns: SignIns,
  ) {}

  async offeredIn(work: Work, { channel, features, role }: Seat): Promise<SourceOnOffer[]> {
    const usable =
      features.includes('feature:sources') &&
      Object.values(RIGHT_OF_CLASS).some((right) => role.rights.includes(right));
    const rows = usable
      ? await this.database.manager.find(SourceRow, {
          where: { channel, enabled: true },
          order: { namespace: 'ASC' },
        })
      : [];
    return Promise.all(
      rows.map(async ({ id, namespace }) => {
        const source = await sourceIn(work, channel, id);
        const needsSignIn =
          source.inspector !== null && !(await this.signIns.has(id, work.origin.person ?? ''));
        const tools = liveTools(source).map(({ pin, class: kind }) => ({
          name: pin.exposedAs,
          title: `From ${namespace}:`,
          right: RIGHT_OF_CLASS[kind],
        }));
        return { id, namespace, needsSignIn, tools };
      }),
    );
  }

  async toolsOf(work: Work, id: string): Promise<{ name: string; right: Right }[]> {
    const source = await work.load(sources, id);
    return (source ? liveTools(source) : []).map(({ pin, class: kind }) => ({
      name: pin.exposedAs,
      right: RIGHT_OF_CLASS[kind],
    }));
  }

  async require(work: Work, channel: string, ids: readonly string[]): Promise<void> {
    for (const id of ids) await sourceIn(work, channel, id);
  }
}
