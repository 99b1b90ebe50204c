import {
  Autocomplete,
  Checkbox,
  ColorInput,
  Group,
  JsonInput,
  NativeSelect,
  NumberInput,
  TagsInput,
  Textarea,
  TextInput,
} from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { TimeInput } from '../display/time-input';
import { changed, inWords, settingsIn, type Choices, type Schema, type Values } from './schema';

interface Props {
  readonly schema: Schema;
  readonly values: Values;
  readonly onChange: (values: Values) => void;
  /** For the settings that hold an id. */
  readonly choices?: Partial<Record<string, Choices>>;
  /** For those that hold a name, of which some are known. */
  readonly suggestions?: Partial<Record<string, string[]>>;
}

/** The controls for an object's JSON Schema. The server checks the values. */
export function SettingsFields({
  schema,
  values,
  onChange,
  choices = {},
  suggestions = {},
}: Props): ReactNode {
  return settingsIn(schema, values).map(([name, setting]) => (
    <Control
      key={name}
      name={name}
      setting={setting}
      required={schema.required?.includes(name) ?? false}
      choices={setting.enum?.map((value) => ({ value, label: inWords(value) })) ?? choices[name]}
      suggestions={suggestions[name]}
      value={values[name]}
      onChange={(value) => {
        onChange(changed(schema, values, name, value));
      }}
    />
  ));
}

interface ControlProps {
  readonly name: string;
  readonly setting: Schema;
  readonly required: boolean;
  readonly choices?: Choices;
  readonly suggestions?: string[];
  readonly value: unknown;
  readonly onChange: (value: unknown) => void;
}

function Control({
  name,
  setting,
  required,
  choices,
  suggestions,
  value,
  onChange,
}: ControlProps): ReactNode {
  const { type, items } = setting;
  const common = { label: setting.title ?? inWords(name), description: setting.description };
  const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  const write = (typed: string): void => {
    onChange(typed === '' && typeof setting.default !== 'string' ? undefined : typed);
  };
  const list = Array.isArray(value) ? (value as string[]) : [];

  if (choices) {
    const blank =
      text === '' || (!required && setting.default === undefined)
        ? [{ value: '', label: required ? 'Choose…' : 'None' }]
        : [];
    return (
      <NativeSelect
        {...common}
        data={[...blank, ...choices]}
        value={text}
        onChange={({ target }) => {
          write(target.value);
        }}
      />
    );
  }
  if (type === 'boolean')
    return (
      <Checkbox
        {...common}
        checked={value === true}
        onChange={({ target }) => {
          onChange(target.checked);
        }}
      />
    );
  if (type === 'integer' || type === 'number')
    return (
      <NumberInput
        {...common}
        hideControls
        thousandSeparator=","
        allowedDecimalSeparators={['.']}
        allowDecimal={type === 'number'}
        value={typeof value === 'number' ? value : text}
        onChange={(typed) => {
          onChange(typed === '' ? undefined : typed);
        }}
      />
    );
  if (items?.enum)
    return (
      <Checkbox.Group {...common} value={list} onChange={onChange}>
        <Group gap="xs" mt={4}>
          {items.enum.map((one) => (
            <Checkbox key={one} value={one} label={inWords(one)} />
          ))}
        </Group>
      </Checkbox.Group>
    );
  if (items) return <TagsInput {...common} placeholder="Enter adds one" value={list} onChange={onChange} />;
  if (type === 'object') return <JsonControl {...common} value={value} onChange={onChange} />;
  if (setting.format === 'date-time') return <TimeInput {...common} value={text} onChange={onChange} />;
  if (setting.contentMediaType)
    return (
      <Textarea
        {...common}
        rows={3}
        resize="vertical"
        value={text}
        onChange={({ target }) => {
          write(target.value);
        }}
      />
    );
  // Escape closes the picker, and must leave the dialog around it open.
  if (setting.pattern?.startsWith('^#'))
    return (
      <ColorInput
        {...common}
        data-mantine-stop-propagation
        format="hexa"
        withEyeDropper={false}
        value={text}
        onChange={write}
      />
    );
  if (suggestions)
    return <Autocomplete {...common} data={[...new Set(suggestions)]} value={text} onChange={write} />;
  return (
    <TextInput
      {...common}
      autoComplete="off"
      value={text}
      onChange={({ target }) => {
        write(target.value);
      }}
    />
  );
}

/** What is not JSON is passed on as text, so that saving is refused and nothing older is saved in its place. */
function JsonControl({
  value,
  onChange,
  ...common
}: Pick<ControlProps, 'value' | 'onChange'> & { label: string; description?: string }): ReactNode {
  const [typed, setTyped] = useState(
    typeof value === 'object' ? JSON.stringify(value, null, 2) : ((value as string | undefined) ?? ''),
  );
  const change = (text: string): void => {
    setTyped(text);
    try {
      onChange(text.trim() === '' ? undefined : JSON.parse(text));
    } catch {
      onChange(text);
    }
  };
  return (
    <JsonInput
      {...common}
      placeholder='{ "name": "{{user}}" }'
      validationError="This is not valid JSON."
      rows={4}
      resize="vertical"
      value={typed}
      onChange={change}
    />
  );
}
