import { List, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Item } from '../api/client';
import { OperationForm } from '../display/operation-form';
import { firstValues, type Values } from '../settings-form/schema';
import { SettingsFields } from '../settings-form/settings-fields';

type Installed = Item<'extension_list'>;

interface Props {
  readonly channel: string;
  readonly extension: Item<'extension_catalogue'> | Installed;
  readonly onDone: () => void;
}

/** Installs an extension from the catalogue, or changes the settings of one that is installed. */
export function ExtensionForm({ channel, extension, onDone }: Props): ReactNode {
  const { id, settingsSchema, rights } = extension;
  const installed = 'settings' in extension;
  const [values, setValues] = useState<Values>(installed ? extension.settings : firstValues(settingsSchema));
  const settings = values as Installed['settings'];
  return (
    <OperationForm
      operation={installed ? 'extension_configure' : 'extension_install'}
      input={() => (installed ? { channel, extension: id, settings } : { channel, package: id, settings })}
      submit={installed ? 'Save' : 'Install'}
      onDone={onDone}
    >
      {!installed && (
        <div>
          <Text size="sm">It runs on your role, and may:</Text>
          <List size="sm">
            {rights.map(({ right, words }) => (
              <List.Item key={right}>{words}</List.Item>
            ))}
          </List>
        </div>
      )}
      <SettingsFields schema={settingsSchema} values={values} onChange={setValues} />
    </OperationForm>
  );
}
