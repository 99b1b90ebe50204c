import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Input, OperationName, Output } from '../api/client';
import { useCommand } from '../api/hooks';
import { Failure } from './failure';
import { Form } from './form';

interface Props<Name extends OperationName> {
  readonly operation: Name;
  readonly input: (field: (name: string) => string) => Input<Name>;
  readonly submit: string;
  readonly onDone?: (output: Output<Name>) => void;
  /** What takes the form's place once it has succeeded. */
  readonly result?: (output: Output<Name>) => ReactNode;
  readonly children: ReactNode;
}

export function OperationForm<Name extends OperationName>({
  operation,
  input,
  submit,
  onDone,
  result,
  children,
}: Props<Name>): ReactNode {
  const command = useCommand(operation);
  if (result && command.isSuccess) return result(command.data);
  return (
    <Form onSubmit={(field) => void command.mutateAsync(input(field)).then(onDone, () => undefined)}>
      {children}
      <Failure error={command.error} />
      <Button type="submit" loading={command.isPending}>
        {submit}
      </Button>
    </Form>
  );
}
