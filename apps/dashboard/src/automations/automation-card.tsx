import { Button, Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconChevronDown, IconChevronUp, IconPlayerPlay } from '@tabler/icons-react';
import { pages } from '@stagedoor/kernel/pages';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useCommand } from '../api/hooks';
import { Confirmed, Toggle } from '../display/actions';
import { announceFailure } from '../display/failure';
import { Keep, SponsoredCard } from '../display/sponsored-card';
import { NodeList } from './node-list';
import { RunList } from './run-list';

type Automation = Item<'automation_list'>;

export function mayChange({ rights }: Item<'channel_list'>, { own }: Automation): boolean {
  return rights.includes(own ? 'automations:create' : 'automations:edit');
}

/** Under the editor, it has its runs in view and leaves the nodes to that. */
export function AutomationCard({
  channel,
  automation,
  inEditor = false,
}: {
  channel: Item<'channel_list'>;
  automation: Automation;
  inEditor?: boolean;
}): ReactNode {
  const router = useRouter();
  const { id, name, enabled, extension } = automation;
  const which = { channel: channel.id, automation: id };
  const [expanded, { toggle, open }] = useDisclosure();

  const run = useCommand('automation_run');
  const changes = mayChange(channel, automation);

  const power = (
    <Toggle
      operation="automation_set_enabled"
      on={enabled}
      input={(on) => ({ ...which, enabled: on })}
      size="md"
      aria-label={`${name} is on`}
      disabled={!changes}
    />
  );

  return (
    <SponsoredCard thing={automation} toggle={power}>
      <Group gap="xs">
        {!inEditor && (
          <Button
            variant="default"
            size="xs"
            aria-expanded={expanded}
            rightSection={
              expanded ? <IconChevronUp size={14} aria-hidden /> : <IconChevronDown size={14} aria-hidden />
            }
            onClick={toggle}
          >
            Nodes and runs{' '}
          </Button>
        )}
        {!inEditor && (
          <Button component={Link} href={pages.automation(channel.id, id)} variant="default" size="xs">
            {changes && extension === null ? 'Edit' : 'View'}
          </Button>
        )}
        {enabled &&
          channel.rights.includes(extension === null ? 'automations:execute' : 'extensions:run') && (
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
        {changes && (
          <Keep thing={automation} operation="automation_keep" input={which}>
            <NodeList which={which} />
          </Keep>
        )}
        {changes && extension === null && (
          <Confirmed
            operation="automation_delete"
            input={which}
            label="Delete"
            done={`“${name}” was deleted.`}
            onDone={() => {
              if (inEditor) router.replace(pages.channel(channel.id, 'automations'));
            }}
          >
            “{name}” will stop, and its runs, counters and lists will be deleted with it. This cannot be
            undone.
          </Confirmed>
        )}
      </Group>
      {expanded && !inEditor && <NodeList which={which} />}
      {(expanded || inEditor) && <RunList which={which} />}
    </SponsoredCard>
  );
}
