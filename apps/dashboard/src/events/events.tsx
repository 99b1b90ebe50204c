import { Badge, Checkbox, NativeSelect, Text } from '@mantine/core';
import { Claim } from '@stagedoor/kit/claim';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import { When } from '@stagedoor/kit/time';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useList } from '../api/hooks';
import type { Seat } from '../channels/channel';
import { DialogButton } from '../display/dialog-button';
import { Listed } from '../display/loaded';
import { deedOf } from './deeds';
import { OperationForm } from '../display/operation-form';
import { PLATFORM_TITLES } from '../platforms/names';

type ChannelEvent = Item<'event_list'>;

export const EVENT_TITLES: Record<ChannelEvent['type'], string> = {
  follow: 'A follow',
  subscription: 'A subscription',
  gift: 'Gifted subscriptions',
  cheer: 'A cheer',
  raid: 'A raid',
  online: 'The stream starts',
  offline: 'The stream ends',
};

export const EVENT_CHOICES = Object.entries(EVENT_TITLES).map(([value, label]) => ({ value, label }));

function sentenceOf({ type, amount, untrusted: { name } }: ChannelEvent): ReactNode {
  if (type === 'online' || type === 'offline')
    return type === 'online' ? 'The stream started' : 'The stream ended';
  return (
    <>
      {name === null ? 'Someone' : <Claim>{name}</Claim>} {deedOf(type, amount)}
    </>
  );
}

export function Events({ channel: { id: channel, rights } }: { channel: Seat }): ReactNode {
  const test = rights.includes('events:create') && (
    <DialogButton label="Fire a test">
      {(close) => <TestForm channel={channel} onDone={close} />}
    </DialogButton>
  );
  const empty = (
    <Empty title="No events yet">
      Follows, subscriptions, cheers and raids show here once Twitch is connected. A test needs no platform.
    </Empty>
  );
  return (
    <Section title="Events" action={test}>
      <Listed list={useList('event_list', { channel }, { live: true })} empty={empty}>
        {(events) => (
          <Rows label="Events">
            {events.map((event) => (
              <Row
                key={event.id}
                title={sentenceOf(event)}
                detail={
                  <>
                    {event.untrusted.message && (
                      <>
                        <Claim>{event.untrusted.message}</Claim> ·{' '}
                      </>
                    )}
                    {event.tier !== null && `Tier ${event.tier} · `}
                    <When at={event.at} />
                  </>
                }
              >
                <Badge color={event.test ? 'yellow' : 'gray'}>
                  {event.test ? 'Test' : PLATFORM_TITLES[event.platform]}
                </Badge>
              </Row>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function TestForm({ channel, onDone }: { channel: string; onDone: () => void }): ReactNode {
  return (
    <OperationForm
      operation="event_test"
      input={(field) => ({
        channel,
        type: field('type') as ChannelEvent['type'],
        show_on_stream: field('show') !== '',
      })}
      submit="Fire"
      onDone={onDone}
    >
      <Text size="sm">
        It starts only the bot replies and automations that are set to react to tests. What they say is{' '}
        <b>really posted</b> in your chat, with [Test] in front.
      </Text>
      <NativeSelect name="type" label="Event" data={EVENT_CHOICES} />
      <Checkbox
        name="show"
        label="Show on stream"
        description="Lets what is seen or heard on stream act too."
      />
    </OperationForm>
  );
}
