import { Button, Menu } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { lookOf } from '../automations/node-looks';
import type { NodeType } from './flow';

const KINDS = { trigger: 'Trigger', logic: 'Logic', action: 'Action' };

export function AddNode({
  types,
  onAdd,
}: {
  types: readonly NodeType[];
  onAdd: (type: NodeType) => void;
}): ReactNode {
  return Object.entries(KINDS).map(([kind, label]) => (
    <Menu key={kind} position="bottom-start" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button
          variant="default"
          size="xs"
          aria-label={`Add ${label.toLowerCase()}`}
          leftSection={<IconPlus size={14} aria-hidden />}
        >
          {label}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {types
          .filter((one) => one.kind === kind)
          .map((one) => {
            const { Icon } = lookOf({ type: one.type, settings: {} });
            return (
              <Menu.Item
                key={one.type}
                leftSection={<Icon size={16} aria-hidden />}
                disabled={!one.allowed}
                onClick={() => {
                  onAdd(one);
                }}
              >
                {one.title}
                {!one.allowed && ' (not in your role)'}
              </Menu.Item>
            );
          })}
      </Menu.Dropdown>
    </Menu>
  ));
}
