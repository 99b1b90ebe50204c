import { Button, Group, Stack, Switch, Text, type SwitchProps } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import type { Input, OperationName, Output } from '../api/client';
import { useCommand } from '../api/hooks';
import { DialogButton } from './dialog-button';
import { announceFailure, Failure } from './failure';

interface ActionProps<Name extends OperationName> {
  readonly operation: Name;
  readonly input: Input<Name>;
  readonly label: string;
  /** What is announced afterwards. */
  readonly done?: string;
  readonly onDone?: (output: Output<Name>) => void;
}

/** Success can take the control off the page, and with it any callback given to `mutate`, so this awaits it. */
function useAction<Name extends OperationName>({
  operation,
  input,
  done,
  onDone,
}: ActionProps<Name>): {
  command: ReturnType<typeof useCommand<Name>>;
  act: () => Promise<void>;
} {
  const command = useCommand(operation);
  const act = async (): Promise<void> => {
    const output = await command.mutateAsync(input);
    if (done) notifications.show({ message: done });
    onDone?.(output);
  };
  return { command, act };
}

/** A button that runs an operation at once. */
export function Action<Name extends OperationName>(props: ActionProps<Name>): ReactNode {
  const { command, act } = useAction(props);
  return (
    <Button
      variant="default"
      size="xs"
      loading={command.isPending}
      onClick={() => void act().catch(announceFailure)}
    >
      {props.label}
    </Button>
  );
}

/** A button that first shows what the operation will do. */
export function Confirmed<Name extends OperationName>({
  harmless = false,
  children,
  ...props
}: ActionProps<Name> & { harmless?: boolean; children: ReactNode }): ReactNode {
  const { command, act } = useAction(props);
  return (
    <DialogButton label={props.label} title={`${props.label}?`}>
      {(close) => (
        <Stack>
          <Text size="sm" component="div">
            {children}
          </Text>
          <Failure error={command.error} />
          <Group justify="flex-end">
            <Button variant="default" onClick={close}>
              Cancel
            </Button>
            <Button
              color={harmless ? undefined : 'red'}
              loading={command.isPending}
              onClick={() => void act().then(close, () => undefined)}
            >
              {props.label}
            </Button>
          </Group>
        </Stack>
      )}
    </DialogButton>
  );
}

interface ToggleProps<Name extends OperationName> extends Omit<SwitchProps, 'checked' | 'onChange'> {
  readonly operation: Name;
  readonly on: boolean;
  readonly input: (on: boolean) => Input<Name>;
}

/** A switch that runs an operation, and shows the wish while that is under way. */
export function Toggle<Name extends OperationName>({
  operation,
  on,
  input,
  ...props
}: ToggleProps<Name>): ReactNode {
  const command = useCommand(operation);
  return (
    <Switch
      {...props}
      checked={on !== command.isPending}
      aria-busy={command.isPending}
      onChange={() => {
        if (!command.isPending) command.mutate(input(!on), { onError: announceFailure });
      }}
    />
  );
}
