import { Checkbox, Group, Stack, Switch, Text } from '@mantine/core';
import { Section } from '@stagedoor/kit/headings';
import type { ReactNode } from 'react';
import { NewChannel } from '../channels/new-channel';
import { SelectAll } from '../display/select-all';
import { eligibleIn, withChannels, withSource, withWriting, type Choice, type Offer } from './choice';

export interface ChoicesProps {
  readonly offer: Offer;
  readonly choice: Choice;
  readonly onChange: (choice: Choice) => void;
}

export function ChannelChoices({ offer, choice, onChange }: ChoicesProps): ReactNode {
  const eligible = eligibleIn(offer);
  const selected = (id: string): Choice['channels'][number] | undefined =>
    choice.channels.find((one) => one.id === id);
  const all = (
    <SelectAll
      what="channels"
      ticks={eligible.map((id) => selected(id) !== undefined)}
      onChange={(on) => {
        onChange(withChannels(choice, eligible, on));
      }}
    />
  );
  return (
    <Section title="Channels it may reach" action={all}>
      <div className="rows">
        {offer.channels.map(({ id, name, role, obstacle, sources }) => (
          <Group key={id} justify="space-between" align="flex-start" wrap="nowrap">
            <div>
              <Checkbox
                label={name}
                aria-describedby={`about-${id}`}
                disabled={obstacle !== null}
                checked={selected(id) !== undefined}
                onChange={({ currentTarget }) => {
                  onChange(withChannels(choice, [id], currentTarget.checked));
                }}
              />
              <Text id={`about-${id}`} size="xs" c="dimmed" pl={32} mt={4}>
                {obstacle ?? role}
              </Text>
              {selected(id) && sources.length > 0 && (
                <Stack gap="xs" pl={32} mt="xs" role="group" aria-label={`Sources of ${name}`}>
                  <Text size="xs" fw={600}>
                    Its sources
                  </Text>
                  {sources.map((source) => (
                    <Checkbox
                      key={source.id}
                      label={source.namespace}
                      description={
                        source.needsSignIn && 'Sign in to it afterwards, under the channel’s Sources.'
                      }
                      checked={selected(id)?.sources?.includes(source.id) ?? false}
                      onChange={({ currentTarget }) => {
                        onChange(withSource(choice, id, source.id, currentTarget.checked));
                      }}
                    />
                  ))}
                </Stack>
              )}
            </div>
            {obstacle === null && (
              <Switch
                label="Write & change"
                labelPosition="left"
                aria-label={`Write & change in ${name}`}
                flex="none"
                disabled={!selected(id)}
                checked={selected(id)?.write ?? false}
                onChange={({ currentTarget }) => {
                  onChange(withWriting(choice, [id], currentTarget.checked));
                }}
              />
            )}
          </Group>
        ))}
      </div>
      {offer.channels.length === 0 && <NewChannel />}
    </Section>
  );
}
