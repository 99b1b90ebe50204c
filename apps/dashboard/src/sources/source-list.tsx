import { Anchor, Group } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useList, useRead } from '../api/hooks';
import type { Seat } from '../channels/channel';
import { DialogButton } from '../display/dialog-button';
import { Listed } from '../display/loaded';
import { AddProgram, AddSource, ImportSources } from './source-forms';
import { SourceSignIn } from './source-return';
import { SourceBadges } from './status';

export function SourceList({ channel: { id: channel, rights } }: { channel: Seat }): ReactNode {
  const manages = rights.includes('sources:manage');
  const programs = useRead('source_list', { channel, limit: 1 }).data?.programs ?? [];
  const actions = manages && (
    <Group gap="xs">
      <DialogButton label="Add a source">{() => <AddSource channel={channel} />}</DialogButton>
      {programs.length > 0 && (
        <DialogButton label="Add a program">
          {() => <AddProgram channel={channel} programs={programs} />}
        </DialogButton>
      )}
      <DialogButton label="Import">{() => <ImportSources channel={channel} />}</DialogButton>
    </Group>
  );
  const empty = (
    <Empty title="No sources yet">
      Add an MCP server that your team uses, and its tools get consent, roles and a record.
    </Empty>
  );
  return (
    <Section title="Sources" action={actions}>
      <Listed list={useList('source_list', { channel }, { live: true })} empty={empty}>
        {(sources) => (
          <Rows label="Sources">
            {sources.map((source) => (
              <Row
                key={source.id}
                title={
                  manages ? (
                    <Anchor component={Link} href={pages.source(channel, source.id)} inherit>
                      {source.namespace}
                    </Anchor>
                  ) : (
                    source.namespace
                  )
                }
                detail={`${source.place} · ${source.detail}`}
              >
                <SourceBadges source={source} />
                {source.signedIn !== null && (
                  <SourceSignIn which={{ channel, source: source.id }} signedIn={source.signedIn} />
                )}
              </Row>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
