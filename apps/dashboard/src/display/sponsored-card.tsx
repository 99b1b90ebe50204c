import { Alert, Badge, Card, Group, Stack, Text, Title } from '@mantine/core';
import { Claim } from '@stagedoor/kit/claim';
import { When } from '@stagedoor/kit/time';
import { Fragment, type ReactNode } from 'react';
import type { Input, Item, OperationName } from '../api/client';
import { Confirmed } from './actions';

type Sponsored = Omit<Item<'automation_list'>, 'extension'>;

interface KeepProps<Name extends OperationName> {
  readonly thing: Sponsored;
  readonly operation: Name;
  readonly input: Input<Name>;
  /** What it does, for the person to see before they answer for it. */
  readonly children: ReactNode;
}

/** “Keep as mine”, if that would change anything. */
export function Keep<Name extends OperationName>({
  thing: { name, sponsors, stoppedWith, blocked },
  children,
  ...call
}: KeepProps<Name>): ReactNode {
  if (stoppedWith === null && sponsors.length === 0 && blocked === null) return null;
  return (
    <Confirmed
      {...call}
      label={stoppedWith === null ? 'Keep as mine' : 'Switch on as mine'}
      done={`“${name}” is now yours.`}
      harmless
    >
      <Text size="sm" mb="sm">
        “{name}” will run on your own role, whatever becomes of the apps that worked on it.
      </Text>
      {children}
    </Confirmed>
  );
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
