import { ActionIcon, Button, Group, Text } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconX, type Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Placement } from './stage';

interface Props {
  readonly placements: readonly Placement[];
  readonly titleOf: (widget: string) => string;
  readonly selected: string | undefined;
  readonly editable: boolean;
  readonly onSelect: (widget: string) => void;
  readonly onArrange: (placements: Placement[]) => void;
}

/** The front layer comes first. */
export function LayerList({
  placements,
  titleOf,
  selected,
  editable,
  onSelect,
  onArrange,
}: Props): ReactNode {
  if (placements.length === 0)
    return (
      <Text size="sm" c="dimmed">
        Nothing is on it yet. Add a widget.
      </Text>
    );
  const rows = placements.map((placement, index) => {
    const { widget } = placement;
    const others = placements.toSpliced(index, 1);
    const button = (Symbol: Icon, label: string, arranged: Placement[], disabled = false): ReactNode => (
      <ActionIcon
        variant="default"
        aria-label={label}
        title={label}
        disabled={disabled}
        onClick={() => {
          onArrange(arranged);
        }}
      >
        <Symbol size={14} aria-hidden />
      </ActionIcon>
    );
    return (
      <Group key={widget} role="listitem" gap={4} wrap="nowrap" py={2}>
        <Button
          variant={widget === selected ? 'light' : 'subtle'}
          color={widget === selected ? undefined : 'gray'}
          size="compact-sm"
          flex={1}
          justify="flex-start"
          aria-pressed={widget === selected}
          onClick={() => {
            onSelect(widget);
          }}
        >
          {titleOf(widget)}
        </Button>
        {editable && (
          <>
            {button(
              IconArrowUp,
              `Bring ${titleOf(widget)} forward`,
              others.toSpliced(index + 1, 0, placement),
              index === others.length,
            )}
            {button(
              IconArrowDown,
              `Send ${titleOf(widget)} backward`,
              others.toSpliced(index - 1, 0, placement),
              index === 0,
            )}
            {button(IconX, `Take ${titleOf(widget)} off`, others)}
          </>
        )}
      </Group>
    );
  });
  return (
    <div role="list" aria-label="Layers">
      {rows.toReversed()}
    </div>
  );
}
