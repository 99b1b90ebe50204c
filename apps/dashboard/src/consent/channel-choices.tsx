import { Checkbox, Group, Switch } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Choice, Offer } from './choice';

export interface ChoicesProps {
  readonly offer: Offer;
  readonly choice: Choice;
  readonly onChange: (choice: Choice) => void;
}

export function ChannelChoices({ offer, choice, onChange }: ChoicesProps): ReactNode {
  const set = (id: string, selection: { write: boolean } | undefined): void => {
    const others = choice.channels.filter((channel) => channel.id !== id);
    onChange({ ...choice, channels: selection ? [...others, { id, ...selection }] : others });
  };
  return (
    <div className="rows">
      {offer.channels.map(({ id, name, role, obstacle }) => {
        const selected = choice.channels.find((channel) => channel.id === id);
        return (
          <Group key={id} justify="space-between" wrap="nowrap">
            <Checkbox
              label={name}
              description={obstacle ?? role}
              disabled={obstacle !== null}
              checked={selected !== undefined}
              onChange={({ currentTarget }) => {
                set(id, currentTarget.checked ? { write: false } : undefined);
              }}
            />
            {obstacle === null && (
              <Switch
                label="Write & change"
                labelPosition="left"
                aria-label={`Write & change in ${name}`}
                flex="none"
                disabled={!selected}
                checked={selected?.write ?? false}
                onChange={({ currentTarget }) => {
                  set(id, { write: currentTarget.checked });
                }}
              />
            )}
          </Group>
        );
      })}
    </div>
  );
}
