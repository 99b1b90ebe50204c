import { Anchor, Card, Text } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { Claim } from '@stagedoor/kit/claim';
import { Section } from '@stagedoor/kit/headings';
import { When } from '@stagedoor/kit/time';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useList } from '../api/hooks';
import { Listed } from '../display/loaded';
import { ENDINGS } from './endings';

export function EndedConnections(): ReactNode {
  const list = useList('connection_list', { ended: true, limit: 5 }, { live: true });
  if (list.isPending || list.data?.length === 0) return null;
  return (
    <Section title="Past connections">
      <Listed list={list} empty={null}>
        {(connections) => (
          <Card py={4}>
            <div className="rows" role="list">
              {connections.map(({ id, appName, ending, endsAt }) => (
                <div key={id} role="listitem">
                  <Anchor component={Link} href={pages.connection(id)} size="sm" fw={500}>
                    <Claim>{appName}</Claim>
                  </Anchor>
                  <Text size="xs" c="dimmed">
                    Ended <When at={endsAt} />. {ending && ENDINGS[ending]}
                  </Text>
                </div>
              ))}
            </div>
          </Card>
        )}
      </Listed>
    </Section>
  );
}
