import { Alert, Badge, Button, Card, Group, Stack, Text, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconChevronDown, IconChevronUp, IconPlayerPlay } from '@tabler/icons-react';
import { Fragment, type ReactNode } from 'react';
import type { Item } from '../api/client';
import { useCommand } from '../api/hooks';
import { Confirmed, Toggle } from '../display/actions';
import { Claim } from '../display/claim';
import { announceFailure } from '../display/failure';
import { When } from '../display/time';
import { NodeList } from './node-list';
import { RunList } from './run-list';

type Automation = Item<'automation_list'>;

export function AutomationCard({
  channel,
  automation,
}: {
  channel: Item<'channel_list'>;
  automation: Automation;
}): ReactNode {
  const { id, name, enabled, blocked, own, sponsors, stoppedWith, changedAt } = automation;
  const which = { channel: channel.id, automation: id };
  const [expanded, { toggle, open }] = useDisclosure();

  const run = useCommand('automation_run');
  const mayChange = channel.rights.includes(own ? 'automations:create' : 'automations:edit');

  return (
    <Card component="article" aria-label={name}>
      <Stack gap="sm">
        <Group justify="space-between" wrap="nowrap" align="flex-start">
          <div>
            <Group gap="xs">
              <Title order={3}>{name}</Title>
              <State automation={automation} />
            </Group>
            <Text size="sm" c="dimmed" mt={2}>
              <Backing automation={automation} /> · Changed <When at={changedAt} />
            </Text>
          </div>
          <Toggle
            operation="automation_set_enabled"
            on={enabled}
            input={(on) => ({ ...which, enabled: on })}
            size="md"
            aria-label={`${name} is on`}
            disabled={!mayChange}
          />
        </Group>
        {blocked && <Alert color="orange">{blocked}</Alert>}
        <Group gap="xs">
          <Button
            variant="default"
            size="xs"
            aria-expanded={expanded}
            rightSection={
              expanded ? <IconChevronUp size={14} aria-hidden /> : <IconChevronDown size={14} aria-hidden />
            }
            onClick={toggle}
          >
            Nodes and runs
          </Button>
          {enabled && channel.rights.includes('automations:execute') && (
            <Button
              variant="default"
              size="xs"
              leftSection={<IconPlayerPlay size={14} aria-hidden />}
              loading={run.isPending}
              onClick={() => {
                run.mutate(which, { onSuccess: open, onError: announceFailure });
              }}
            >
              Run now
            </Button>
          )}
          {mayChange && (sponsors.length > 0 || stoppedWith !== null || blocked !== null) && (
            <Confirmed
              operation="automation_keep"
              input={which}
              label={stoppedWith === null ? 'Keep as mine' : 'Switch on as mine'}
              done={`“${name}” is now yours.`}
              harmless
            >
              <Text size="sm" mb="sm">
                “{name}” will run on your own role, whatever becomes of the apps that worked on it.
              </Text>
              <NodeList which={which} />
            </Confirmed>
          )}
          {mayChange && (
            <Confirmed
              operation="automation_delete"
              input={which}
              label="Delete"
              done={`“${name}” was deleted.`}
            >
              “{name}” will stop, and its runs will be deleted with it. This cannot be undone.
            </Confirmed>
          )}
        </Group>
        {expanded && (
          <>
            <NodeList which={which} />
            <RunList which={which} />
          </>
        )}
      </Stack>
    </Card>
  );
}

function State({ automation: { enabled, blocked } }: { automation: Automation }): ReactNode {
  if (blocked) return <Badge color="orange">Blocked</Badge>;
  return enabled ? <Badge color="teal">On</Badge> : <Badge color="gray">Off</Badge>;
}

function Backing({ automation: { stoppedWith, sponsors, own } }: { automation: Automation }): ReactNode {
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
