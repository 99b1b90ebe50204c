import { Alert, Badge, Card, Group, Stack, Text, Title } from '@mantine/core';
import { Claim } from '@stagedoor/kit/claim';
import { When } from '@stagedoor/kit/time';
import { Fragment, type ReactNode } from 'react';
import type { Item } from '../api/client';

type Sponsored = Omit<Item<'automation_list'>, 'extension'>;

/** Whether “Keep as mine” would change anything, and what it is then called. */
export function keepLabelOf({ sponsors, stoppedWith, blocked }: Sponsored): string | undefined {
  if (stoppedWith !== null) return 'Switch on as mine';
  return sponsors.length > 0 || blocked !== null ? 'Keep as mine' : undefined;
}

/** Something that acts by itself: whether it is on, in whose name, and what holds it up. */
export function SponsoredCard({
  thing,
  toggle,
  children,
}: {
  thing: Sponsored;
  toggle: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { name, blocked, createdAt, createdBy, changedAt, changedBy } = thing;
  return (
    <Card component="article" aria-label={name}>
      <Stack gap="sm">
        <Group justify="space-between" wrap="nowrap" align="flex-start">
          <div>
            <Group gap="xs">
              <Title order={3}>{name}</Title>
              <State thing={thing} />
            </Group>
            <Text size="sm" c="dimmed" mt={2}>
              <Backing thing={thing} />
            </Text>
            <Text size="xs" c="dimmed">
              Made by <Author author={createdBy} /> <When at={createdAt} />
              {changedAt !== createdAt && (
                <>
                  {' '}
                  · Last changed by <Author author={changedBy} /> <When at={changedAt} />
                </>
              )}
            </Text>
          </div>
          {toggle}
        </Group>
        {blocked && <Alert color="orange">{blocked}</Alert>}
        {children}
      </Stack>
    </Card>
  );
}

function Author({ author: { person, app } }: { author: Sponsored['createdBy'] }): ReactNode {
  return app === null ? (
    <bdi>{person}</bdi>
  ) : (
    <>
      <Claim>{app}</Claim> for <bdi>{person}</bdi>
    </>
  );
}

function State({ thing: { enabled, blocked } }: { thing: Sponsored }): ReactNode {
  if (blocked) return <Badge color="orange">Blocked</Badge>;
  return enabled ? <Badge color="teal">On</Badge> : <Badge color="gray">Off</Badge>;
}

function Backing({ thing: { stoppedWith, sponsors, own } }: { thing: Sponsored }): ReactNode {
  if (stoppedWith !== null) {
    return (
      <>
        Switched off when the connection of <Claim>{stoppedWith}</Claim> ended
      </>
    );
  }
  if (sponsors.length === 0) return own ? 'Yours' : 'Another member’s';
  return sponsors.map((name, index) => (
    <Fragment key={index}>
      {index === 0 ? 'Runs on the consent given to ' : ' and '}
      <Claim>{name}</Claim>
    </Fragment>
  ));
}
