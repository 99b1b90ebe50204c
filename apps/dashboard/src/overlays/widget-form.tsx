import { Button, NativeSelect, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import type { Input, Item } from '../api/client';
import { useCommand, useRead } from '../api/hooks';
import { Failure } from '../display/failure';
import { Form } from '../display/form';
import { Loaded } from '../display/loaded';
import { useMediaChoices } from '../settings-form/media-choices';
import { firstValues, type Values } from '../settings-form/schema';
import { SettingsFields } from '../settings-form/settings-fields';

interface Props {
  readonly channel: string;
  readonly saved?: Item<'widget_list'>;
  /** The overlay on which a new one is put. */
  readonly overlay?: string;
  readonly onDone?: (id: string) => void;
}

export function WidgetForm(props: Props): ReactNode {
  const [type, setType] = useInputState(props.saved?.type ?? 'text');
  return (
    <Loaded query={useRead('widget_types', { channel: props.channel })}>
      {({ items }) => {
        const kind = items.find((one) => one.type === type);
        const kinds = items.map((one) => ({ value: one.type, label: one.title, disabled: !one.allowed }));
        return (
          <>
            {!props.saved && (
              <NativeSelect label="Kind" mb="md" data={kinds} value={type} onChange={setType} />
            )}
            {kind && <Fields key={type} {...props} kind={kind} />}
          </>
        );
      }}
    </Loaded>
  );
}

function Fields({
  channel,
  saved,
  overlay,
  onDone,
  kind,
}: Props & { kind: Item<'widget_types'> }): ReactNode {
  const [title, setTitle] = useInputState(saved?.title ?? kind.title);
  const [values, setValues] = useState<Values>(saved?.settings ?? firstValues(kind.settings));
  const [create, update] = [useCommand('widget_create'), useCommand('widget_update')];

  const save = async (): Promise<string> => {
    if (!saved)
      return (
        await create.mutateAsync({
          channel,
          overlay,
          title,
          settings: values as Input<'widget_create'>['settings'],
        })
      ).id;
    const cleared = Object.fromEntries(Object.keys(saved.settings).map((name) => [name, null]));
    await update.mutateAsync({ channel, widget: saved.id, title, settings: { ...cleared, ...values } });
    return saved.id;
  };
  return (
    <Form onSubmit={() => void save().then(onDone, () => undefined)}>
      <TextInput label="Title" value={title} onChange={setTitle} />
      <SettingsFields
        schema={kind.settings}
        values={values}
        onChange={setValues}
        choices={useMediaChoices(channel)}
      />
      <Failure error={create.error ?? update.error} />
      <Button type="submit" loading={create.isPending || update.isPending}>
        {saved ? 'Save' : 'Add'}
      </Button>
    </Form>
  );
}
