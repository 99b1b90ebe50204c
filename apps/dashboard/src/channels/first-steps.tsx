import { Button, Card, Group, Stack, Text, ThemeIcon, VisuallyHidden } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { pages } from '@stagedoor/kernel/pages';
import { Section } from '@stagedoor/kit/headings';
import { IconCheck } from '@tabler/icons-react';
import Link from 'next/link';
import { useEffect, type ReactNode } from 'react';
import { useRead, useReadEach } from '../api/hooks';
import { useAiAccess } from '../apps/may-connect';
import { useSignedIn } from '../session/signed-in';
import type { Seat } from './channel';
import { NewChannel } from './new-channel';

/** Leads a newcomer to their assistant's first call, and then stays until it is put away. */
export function FirstSteps({ channels }: { channels: Seat[] }): ReactNode {
  const [begun, setBegun] = useLocalStorage({
    key: `first-steps ${useSignedIn().id}`,
    defaultValue: false,
    getInitialValueInEffect: false,
  });
  const calls = useRead('activity_list', { by: 'app', limit: 1 }, { live: begun }).data?.items.length;
  const mayConnect = useAiAccess() === 'full';
  const due = channels.length === 0 || (mayConnect && calls === 0);
  useEffect(() => {
    if (due) setBegun(true);
  }, [due, setBegun]);

  if (!due && !(begun && mayConnect)) return null;
  return (
    <Steps
      channels={channels}
      called={calls === 1}
      onHide={() => {
        setBegun(false);
      }}
    />
  );
}

function Steps({
  channels,
  called,
  onHide,
}: {
  channels: Seat[];
  called: boolean;
  onHide: () => void;
}): ReactNode {
  const [channel] = channels;
  const connected = useRead('connection_list', { limit: 1 }, { live: true }).data?.items.length === 1;
  const hide = channel && called && (
    <Button variant="default" size="xs" onClick={onHide}>
      Hide
    </Button>
  );
  return (
    <Section title="First steps" action={hide}>
      <Card py={4}>
        <div className="rows" role="list" aria-label="First steps">
          <Step number={1} title="Create a channel" done={channel !== undefined} action={<NewChannel />}>
            A channel is a workspace: your stream, or your team’s tools. You choose which channels each
            assistant may reach.
          </Step>
          <ToolsStep channels={channels} />
          <Step
            number={3}
            title="Connect an assistant"
            done={connected || called}
            action={
              channel && (
                <Button component={Link} href={pages.connectedApps} size="xs">
                  Connect an assistant
                </Button>
              )
            }
          >
            It takes one address and your consent. There is no key to paste.
          </Step>
          <Step number={4} title="Make the first call" done={called}>
            Ask your assistant: “Which Stagedoor channels can you see?” Its call shows on this page.
          </Step>
        </div>
      </Card>
    </Section>
  );
}

function ToolsStep({ channels }: { channels: Seat[] }): ReactNode {
  const inputs = channels.map(({ id }) => ({ channel: id }));
  // A newcomer has one channel. Many would be many requests.
  const reading = { live: channels.length === 1 };
  const hasSource = useReadEach('source_list', inputs, reading).some(({ items }) =>
    items.some(({ enabled }) => enabled),
  );
  const hasPlatform = useReadEach('channel_connections', inputs, reading).some(
    ({ items }) => items.length > 0,
  );
  const [channel] = channels;
  const action = channel && (
    <Group gap="xs">
      <Button component={Link} href={pages.channel(channel.id, 'sources')} size="xs" variant="default">
        Add an MCP server
      </Button>
      <Button component={Link} href={pages.channel(channel.id, 'platforms')} size="xs" variant="default">
        Connect Twitch or IRC
      </Button>
    </Group>
  );
  return (
    <Step number={2} title="Give it tools" done={hasSource || hasPlatform} action={action}>
      Put an MCP server or your stream’s chat behind the door. This can wait: automations, overlays and a
      practice chat are built in.
    </Step>
  );
}

interface StepProps {
  readonly number: number;
  readonly title: string;
  readonly done: boolean;
  readonly action?: ReactNode;
  readonly children: ReactNode;
}

function Step({ number, title, done, action, children }: StepProps): ReactNode {
  return (
    <Group role="listitem" align="flex-start" wrap="nowrap">
      <ThemeIcon radius="xl" size={26} variant={done ? 'filled' : 'default'} color="teal" fz="sm" aria-hidden>
        {done ? <IconCheck size={16} /> : number}
      </ThemeIcon>
      <Stack gap={6} flex={1} align="stretch">
        <Text fw={600} c={done ? 'dimmed' : undefined}>
          {title}
          {done && <VisuallyHidden>: done</VisuallyHidden>}
        </Text>
        {!done && (
          <>
            <Text size="sm" c="dimmed">
              {children}
            </Text>
            {action && <div>{action}</div>}
          </>
        )}
      </Stack>
    </Group>
  );
}
