import { Checkbox, NativeSelect, Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { Field } from '../display/fields';
import { OperationForm } from '../display/operation-form';
import { RULE_TYPES, type Setting, type Settings } from './rule-types';

const TYPES = Object.entries(RULE_TYPES).map(([value, { title }]) => ({ value, label: title }));

/** A saved item that has a comma in it stays whole. */
function valueOf({ initial, optional }: Setting, typed: string, saved: unknown): unknown {
  if (Array.isArray(initial))
    return typed
      .split('\n')
      .flatMap((line) => (Array.isArray(saved) && saved.includes(line.trim()) ? line : line.split(',')))
      .map((part) => part.trim())
      .filter(Boolean);
  if (typeof initial === 'string') return optional && typed.trim() === '' ? undefined : typed;
  return typeof initial === 'number' ? Number(typed) : typed !== '';
}

export function RuleForm({
  channel,
  saved,
  onDone,
}: {
  channel: string;
  saved?: Item<'bot_rule_list'>;
  onDone: () => void;
}): ReactNode {
  const [type, setType] = useInputState(saved?.settings.type ?? 'command');
  const { settings } = RULE_TYPES[type];
  const values: Partial<Record<string, Setting['initial']>> = { ...saved?.settings };
  const read = (field: (name: string) => string): Settings =>
    ({
      type,
      ...Object.fromEntries(
        settings.map((setting) => [
          setting.name,
          valueOf(setting, field(setting.name), values[setting.name]),
        ]),
      ),
    }) as Settings;
  return (
    <OperationForm
      operation={saved ? 'bot_rule_update' : 'bot_rule_create'}
      input={(field) => ({ channel, ...(saved && { rule: saved.id }), settings: read(field) })}
      submit="Save"
      onDone={onDone}
    >
      {!saved && <NativeSelect label="Kind" data={TYPES} value={type} onChange={setType} />}
      {settings.map((setting) => (
        <Control
          key={`${type} ${setting.name}`}
          setting={setting}
          value={values[setting.name] ?? setting.initial}
        />
      ))}
    </OperationForm>
  );
}

function Control({
  setting: { name, label, hint, choices, optional },
  value,
}: {
  setting: Setting;
  value: Setting['initial'];
}): ReactNode {
  const common = { name, label, description: hint };
  if (Array.isArray(value))
    return (
      <Textarea
        {...common}
        description={`One on each line, or with commas between. ${hint ?? ''}`}
        defaultValue={value.join('\n')}
        rows={2}
        resize="vertical"
      />
    );
  if (typeof value === 'boolean') return <Checkbox {...common} defaultChecked={value} />;
  if (choices) return <NativeSelect {...common} data={choices} defaultValue={value} />;
  return (
    <Field
      {...common}
      type={typeof value === 'number' ? 'number' : 'text'}
      defaultValue={value}
      required={!optional}
      autoComplete="off"
    />
  );
}
