import { Badge, Button, Card, Group, List, Stack, Switch, Text } from '@mantine/core';
import { attempt } from '@stagedoor/browser-kit/attempt';
import { Claim } from '@stagedoor/kit/claim';
import { useSyncExternalStore, type ChangeEvent, type ReactNode } from 'react';
import type { Entry } from '../sources/registry';
import { changeSource } from '../sources/settings';
import type { Status } from '../sources/source';
import { nameOf, wordsFor } from '../sources/words';

interface SourceCardProps {
  readonly entry: Entry;
  readonly about: string;
  /** Comes before a switch, and says whether that may go ahead. */
  readonly beforeSwitch?: (on: boolean) => Promise<boolean>;
  readonly actions?: (status: Status) => ReactNode;
}

export function SourceCard({
  entry: { setting, source },
  about,
  beforeSwitch,
  actions,
}: SourceCardProps): ReactNode {
  const status = useSyncExternalStore(source.status.subscribe, source.status.get);
  const { state, detail, offers } = status;
  const [name, { label, fix }] = [nameOf(setting, status), wordsFor(setting, status)];
  const external = setting.kind !== 'built-in';
  const flip = attempt(async ({ target: { checked: enabled } }: ChangeEvent<HTMLInputElement>) => {
    if (!beforeSwitch || (await beforeSwitch(enabled))) await changeSource(setting.key, { enabled });
  });
  const shown = state === 'connected' && !setting.enabled ? 'Ready to switch on' : label;
  return (
    <Card role="group" aria-label={`${name}, ${about}`} padding="md">
      <Stack gap="xs">
        <Group justify="space-between" wrap="nowrap" align="flex-start">
          <div>
            <Text span fw={600} mr="xs">
              {setting.kind === 'provider' && status.name ? <Claim>{name}</Claim> : name}
            </Text>
            <Badge color={fix ? 'orange' : state === 'connected' ? 'teal' : 'violet'} role="status">
              {shown}
            </Badge>
            <Text size="sm" c="dimmed">
              {about}
            </Text>
          </div>
          <Switch
            aria-label={`Use ${name}`}
            checked={setting.enabled}
            onChange={flip}
            disabled={external && !setting.enabled && state !== 'connected'}
          />
        </Group>
        {detail !== undefined && (
          <Text size="sm">
            <Claim>{detail}</Claim>
          </Text>
        )}
        {fix !== undefined && <Text size="sm">{fix}</Text>}
        {external && state === 'off' && (
          <Text size="sm">Check it to see its tools. Then you can switch it on.</Text>
        )}
        {state === 'connected' && (
          <details open={external && !setting.enabled}>
            <Text component="summary" size="sm">
              {offers.length === 1 ? '1 tool' : `${offers.length} tools`}
            </Text>
            <List size="sm" mt={4} spacing={4}>
              {offers.map((offer, index) => (
                <List.Item key={index}>
                  {offer.name}{' '}
                  {offer.changes({}) && (
                    <Badge color="orange" size="sm">
                      Can change things
                    </Badge>
                  )}
                  <Text size="xs" c="dimmed" lineClamp={3}>
                    <bdi>{offer.tool.description}</bdi>
                  </Text>
                </List.Item>
              ))}
            </List>
          </details>
        )}
        {external && (
          <Group gap="xs">
            <Button size="xs" variant="default" onClick={attempt(() => source.check())}>
              Check
            </Button>
            {actions?.(status)}
          </Group>
        )}
      </Stack>
    </Card>
  );
}
