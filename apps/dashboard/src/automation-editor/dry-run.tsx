import { Alert, Button, Code, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call, type Input } from '../api/client';
import { StepLine } from '../automations/run-list';
import { Failure } from '../display/failure';
import { Field } from '../display/fields';
import { Form } from '../display/form';

type Asked = Input<'automation_dry_run'>;

export function DryRun({ graph, triggers }: { graph: Omit<Asked, 'sample'>; triggers: string[] }): ReactNode {
  const { data, error, isPending, mutate } = useMutation({
    mutationFn: (sample: Asked['sample']) => call('automation_dry_run', { ...graph, sample }),
  });
  return (
    <Form
      onSubmit={(field) => {
        mutate({
          trigger: field('trigger') || undefined,
          user: field('user'),
          amount: Number(field('amount')),
          message: field('message') || undefined,
        });
      }}
    >
      <Text size="sm">See what each node would do, as the graph is now. Nothing is saved or sent.</Text>
      {triggers.length > 1 && <NativeSelect name="trigger" label="Trigger" data={triggers} />}
      <Group grow>
        <Field name="user" label="Viewer" defaultValue="SampleViewer" />
        <Field name="amount" label="Amount" type="number" defaultValue={25} />
      </Group>
      <Field name="message" label="Message" placeholder="One that sets the trigger off" required={false} />
      <Button type="submit" loading={isPending}>
        Try
      </Button>
      <Failure error={error} />
      {data && (
        <Stack gap={4} role="status">
          {!data.starts && <Alert color="orange">That does not set the trigger off.</Alert>}
          {data.steps.map((step) => (
            <StepLine key={step.node} step={step}>
              {Object.entries(step.wouldSend ?? {}).map(([name, value]) => (
                <Code key={name} mr={4}>
                  {name}: {typeof value === 'string' ? value : JSON.stringify(value)}
                </Code>
              ))}
            </StepLine>
          ))}
        </Stack>
      )}
    </Form>
  );
}
