import { Group, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Placement } from './stage';

const LABELS = { x: 'Left', y: 'Top', width: 'Width', height: 'Height' };

/** Moving and resizing by keyboard. A value counts once its field is left, or at Enter. */
export function PlacementFields({
  placement,
  onPlace,
}: {
  placement: Placement;
  onPlace: (placement: Placement) => void;
}): ReactNode {
  const commit = (side: keyof typeof LABELS, { valueAsNumber: value }: HTMLInputElement): void => {
    if (!Number.isNaN(value) && value !== placement[side]) onPlace({ ...placement, [side]: value });
  };
  return (
    <Group grow gap={6} wrap="nowrap">
      {(Object.keys(LABELS) as (keyof typeof LABELS)[]).map((side) => (
        <TextInput
          key={side}
          type="number"
          size="xs"
          label={LABELS[side]}
          ref={(input) => {
            if (input && input !== document.activeElement) input.valueAsNumber = placement[side];
          }}
          onBlur={({ currentTarget }) => {
            commit(side, currentTarget);
          }}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Enter') commit(side, currentTarget);
          }}
        />
      ))}
    </Group>
  );
}
