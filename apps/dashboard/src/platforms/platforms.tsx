import { Badge, Group, Text } from '@mantine/core';
import { Claim } from '@stagedoor/kit/claim';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import { When } from '@stagedoor/kit/time';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useList } from '../api/hooks';
import type { Seat } from '../channels/channel';
import { Action, Confirmed } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Listed } from '../display/loaded';
import { IrcForm } from './irc-form';
import { PLATFORM_TITLES } from './names';

type Link = Item<'channel_connections'>;

const STATES: Record<Link['state'], { label: string; color: string }> = {
  connected: { label: 'Connected', color: 'teal' },
  connecting: { label: 'Connecting', color: 'yellow' },
  needs_reconnection: { label: 'Needs reconnection', color: 'red' },
};

export function Platforms({ channel: { id: channel, rights } }: { channel: Seat }): ReactNode {
  const manages = rights.includes('connections:edit');
  const links = useList('channel_connections', { channel }, { live: true });
  const unconnected = (['twitch', 'irc'] as const).filter((one) =>
    links.data?.every(({ platform }) => platform !== one),
  );
  const offers = manages && (
    <Group gap="xs">
      {unconnected.map((platform) => (
        <Connect
          key={platform}
          channel={channel}
          platform={platform}
          label={`Connect ${PLATFORM_TITLES[platform]}`}
        />
      ))}
    </Group>
  );
  const empty = (
    <Empty title="No platform yet">
      Connect Twitch or an IRC room. Until then, the Chat tab has a practice chat in which to try everything.
    </Empty>
  );
  return (
    <>
      <Section title="Platforms" action={offers}>
        <Listed list={links} empty={empty}>
          {(rows) => (
            <Rows label="Platforms">
              {rows.map(({ platform, title, place, state, detail }) => (
                <Row key={platform} title={`${title} · ${place}`} detail={detail}>
                  <Badge color={STATES[state].color}>{STATES[state].label}</Badge>
                  {manages && (
                    <>
                      <Connect channel={channel} platform={platform} label="Connect again" />
                      <Confirmed
                        operation="platform_disconnect"
                        input={{ channel, platform }}
                        label="Disconnect"
                        done={`${title} was disconnected.`}
                      >
                        Nothing more will come in from {title} or go out to it. Its chat so far stays.
                        {platform === 'irc' && ' Timeouts that are still running there will stay as bans.'}
                      </Confirmed>
                    </>
                  )}
                </Row>
              ))}
            </Rows>
          )}
        </Listed>
      </Section>
      <Stream channel={channel} />
    </>
  );
}

function Connect({
  channel,
  platform,
  label,
}: {
  channel: string;
  platform: Link['platform'];
  label: string;
}): ReactNode {
  if (platform === 'irc')
    return (
      <DialogButton label={label} title="Connect IRC">
        {(close) => <IrcForm channel={channel} onDone={close} />}
      </DialogButton>
    );
  return (
    <Action
      operation="platform_twitch_begin"
      input={{ channel }}
      label={label}
      onDone={({ url }) => {
        location.assign(url);
      }}
    />
  );
}

function Stream({ channel }: { channel: string }): ReactNode {
  const empty = (
    <Text size="sm" c="dimmed">
      No platform has reported on the stream. Twitch does once it is connected, and IRC never.
    </Text>
  );
  return (
    <Section title="Stream">
      <Listed list={useList('channel_status', { channel }, { live: true })} empty={empty}>
        {(reports) => (
          <Rows label="Stream">
            {reports.map(({ platform, live, viewers, reportedAt, untrusted: { title, category } }) => (
              <Row
                key={platform}
                title={title ? <Claim>{title}</Claim> : PLATFORM_TITLES[platform]}
                detail={
                  <>
                    {[
                      category,
                      viewers !== null && `${viewers} watching`,
                      `${PLATFORM_TITLES[platform]} said so `,
                    ]
                      .filter(Boolean)
                      .join(' · ')}
                    <When at={reportedAt} />
                  </>
                }
              >
                {live !== null && <Badge color={live ? 'red' : 'gray'}>{live ? 'Live' : 'Offline'}</Badge>}
              </Row>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
