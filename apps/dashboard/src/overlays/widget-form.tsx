import { Button, NativeSelect, TextInput } from '@mantine/core';
import { useInputState, useMap } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Input, Item } from '../api/client';
import { useCommand, useRead } from '../api/hooks';
import { Failure } from '../display/failure';
import { Form } from '../display/form';
import { Loaded } from '../display/loaded';
import { useMediaChoices } from '../settings-form/media-choices';
import { firstValues, type Values } from '../settings-form/schema';
import { SettingsFields } from '../settings-form/settings-fields';

/** Only what its person has changed, so that saving leaves alone what others have. A setting that is null was emptied. */
export interface Draft {
  readonly title?: string;
  readonly settings?: Values;
}

interface Props {
  /** Where drafts are kept, if they are to outlive the form. */
  readonly drafts?: Map<string, Draft>;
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
  drafts: given,
}: Props & { kind: Item<'widget_types'> }): ReactNode {
  const own = useMap<string, Draft>();
  const [drafts, key] = [given ?? own, saved?.id ?? ''];
  const draft = drafts.get(key) ?? {};
  const title = draft.title ?? saved?.title ?? kind.title;
  const all = Object.entries({ ...(saved?.settings ?? firstValues(kind.settings)), ...draft.settings });
  const values = Object.fromEntries(all.filter(([, value]) => value !== null));
  const setValues = (next: Values): void => {
    const touched = Object.keys({ ...values, ...next }).filter((name) => values[name] !== next[name]);
    drafts.set(key, {
      ...draft,
      settings: {
        ...draft.settings,
        ...Object.fromEntries(touched.map((name) => [name, next[name] ?? null])),
      },
    });
  };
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
    await update.mutateAsync({ channel, widget: saved.id, ...draft });
    drafts.delete(key);
    return saved.id;
  };
  return (
    <Form onSubmit={() => void save().then(onDone, () => undefined)}>
      <TextInput
        label="Title"
        value={title}
        onChange={({ target }) => drafts.set(key, { ...draft, title: target.value })}
      />
      <SettingsFields
        schema={kind.settings}
        values={values}
        onChange={setValues}
        choices={useMediaChoices(channel)}
      />
      <Failure error={create.error ?? update.error} />
      <Button
        type="submit"
        disabled={saved && !drafts.has(key)}
        loading={create.isPending || update.isPending}
      >
        {saved ? 'Save' : 'Add'}
      </Button>
    </Form>
  );
}
