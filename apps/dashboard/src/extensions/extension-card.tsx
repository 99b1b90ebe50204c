import { Alert, Anchor, Badge, Card, Group, Stack, Text, Title } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { Claim } from '@stagedoor/kit/claim';
import { Empty } from '@stagedoor/kit/empty';
import { Row } from '@stagedoor/kit/rows';
import { When } from '@stagedoor/kit/time';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Input, Item } from '../api/client';
import { useList, useWholeList } from '../api/hooks';
import { Runs } from '../automations/run-list';
import type { Seat } from '../channels/channel';
import { Action, Confirmed } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Listed } from '../display/loaded';
import { ExtensionForm } from './extension-form';

interface Props {
  readonly channel: Seat;
  readonly extension: Item<'extension_list'>;
}

export function ExtensionCard({ channel, extension }: Props): ReactNode {
  const { id, title, summary, restorableUntil } = extension;
  return (
    <Card component="article" aria-label={title}>
      <Stack gap="sm">
        <div>
          <Group gap="xs">
            <Title order={3}>{title}</Title>
            {restorableUntil !== null && <Badge color="gray">Uninstalled</Badge>}
          </Group>
          <Text size="sm" c="dimmed" mt={2}>
            {restorableUntil === null ? (
              summary
            ) : (
              <>
                Its data and settings will be erased <When at={restorableUntil} />.
              </>
            )}
          </Text>
        </div>
        {restorableUntil === null ? (
          <Installed channel={channel} extension={extension} />
        ) : (
          channel.rights.includes('extensions:install') && (
            <Group>
              <Action
                operation="extension_restore"
                input={{ channel: channel.id, extension: id }}
                label="Restore"
                done={`“${title}” is back.`}
              />
            </Group>
          )
        )}
      </Stack>
    </Card>
  );
}

function Installed({ channel: { id: channel, rights }, extension }: Props): ReactNode {
  const { id, title, data, functions, automations } = extension;
  const which = { channel, extension: id };
  const { data: all = [] } = useWholeList('automation_list', { channel });
  const idle = all.filter((one) => automations.includes(one.id) && (!one.enabled || one.blocked !== null));
  const { data: runs = [] } = useList('extension_runs', { ...which, limit: 1 }, { live: true });
  return (
    <>
      {idle.length > 0 && (
        <Alert color="orange">
          {idle.length} of its {automations.length} commands and automations are off or blocked.{' '}
          <Anchor
            component={Link}
            href={pages.channel(channel, 'automations')}
            inherit
            underline="always"
            c="inherit"
          >
            See why
          </Anchor>
        </Alert>
      )}
      <Text size="sm">
        {data.map(({ title: label, value }) => `${label}: ${value.toLocaleString('en')}`).join(' · ')}
      </Text>
      <Group gap="xs">
        {rights.includes('extensions:run') &&
          functions.map((one) => (
            <Confirmed
              key={one.name}
              operation="extension_run"
              input={{ ...which, function: one.name }}
              label={one.title}
              harmless
            >
              {one.description} It acts at once, on your own role.
            </Confirmed>
          ))}
        {data
          .filter(({ type }) => type === 'list')
          .map(({ name, title: label }) => (
            <DialogButton key={name} label={label}>
              {() => <Lines which={{ ...which, list: name }} />}
            </DialogButton>
          ))}
        {rights.includes('extensions:install') && (
          <>
            {extension.upgrade !== null && (
              <Confirmed
                operation="extension_upgrade"
                input={which}
                label={`Upgrade to ${extension.upgrade}`}
                done={`“${title}” was upgraded.`}
                harmless
              >
                Its data and settings stay. The new version may act with other rights, as far as your role has
                them.
              </Confirmed>
            )}
            <DialogButton label="Settings" title={title}>
              {(close) => <ExtensionForm channel={channel} extension={extension} onDone={close} />}
            </DialogButton>
            <Confirmed
              operation="extension_uninstall"
              input={which}
              label="Uninstall"
              done={`“${title}” was uninstalled.`}
            >
              Its commands, automations and widgets go at once. Its data and settings can be restored for 30
              days, but not its widgets’ places on overlays.
            </Confirmed>
          </>
        )}
      </Group>
      {runs.length > 0 && <Runs runs={runs} />}
    </>
  );
}

function Lines({ which }: { which: Input<'extension_read_list'> }): ReactNode {
  return (
    <Listed
      list={useList('extension_read_list', which)}
      empty={<Empty title="Nothing yet">Its commands in chat fill this list.</Empty>}
    >
      {(lines) => (
        <div className="rows" role="list">
          {lines.map(({ number, untrusted }) => (
            <Row
              key={number}
              title={
                <>
                  {number}. <Claim>{untrusted.text}</Claim>
                </>
              }
            />
          ))}
        </div>
      )}
    </Listed>
  );
}
