import { Card, NativeSelect, NumberInput, TextInput } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { Form } from '@stagedoor/browser-kit/attempt';
import { useWatched } from '@stagedoor/browser-kit/use-watched';
import type { ReactNode } from 'react';
import { ANTHROPIC, modelSetting, type ModelSetting } from '../chat/model';
import { readAddress } from '../remote/typed';

const APIS = [
  { value: 'anthropic', label: 'Anthropic' },
  { value: 'openai', label: 'OpenAI-compatible' },
];

function ModelForm({ saved }: { saved: ModelSetting }): ReactNode {
  const [typed, type] = useSetState({ ...saved, key: '' });
  // A key is not carried over to another server.
  const keepsKey =
    saved.key !== '' && URL.parse(typed.address.trim())?.origin === new URL(saved.address).origin;
  const save = async (): Promise<void> => {
    const address = readAddress(typed.address).replace(/(\/chat\/completions|\/messages)?\/*$/, '');
    const [model, key] = [typed.model.trim(), typed.key.trim() || (keepsKey ? saved.key : '')];
    if (model === '') throw new Error('Enter the model’s name.');
    if (!/^[!-~]*$/.test(key))
      throw new Error('The key has a space or a special character in it. Copy it again.');
    if (typed.api === 'anthropic' && key === '') throw new Error('Anthropic needs a key.');
    if (!(typed.stepLimit >= 1 && typed.stepLimit <= 200))
      throw new Error('The step limit is from 1 to 200.');
    await modelSetting.write({ ...typed, address, model, key });
    type({ address, key: '' });
    notifications.show({ message: 'Saved. Open the agent with its icon in the toolbar.' });
  };
  return (
    <Card>
      <Form submit="Save" onSubmit={save}>
        <NativeSelect
          label="API"
          data={APIS}
          value={typed.api}
          onChange={({ target: { value } }) => {
            type(value === 'anthropic' ? { api: value, address: ANTHROPIC } : { api: 'openai', address: '' });
          }}
        />
        <TextInput
          label="Base address"
          placeholder="https://api.openai.com/v1, or http://localhost:11434/v1"
          value={typed.address}
          onChange={({ target }) => {
            type({ address: target.value });
          }}
        />
        <TextInput
          label="Key"
          type="password"
          autoComplete="off"
          placeholder={keepsKey ? 'Saved. Leave this empty to keep it.' : undefined}
          description="It stays in this browser, and goes only to that address. A local model may need none."
          value={typed.key}
          onChange={({ target }) => {
            type({ key: target.value });
          }}
        />
        <TextInput
          label="Model"
          description="Its name in that API. It must be able to call tools."
          value={typed.model}
          onChange={({ target }) => {
            type({ model: target.value });
          }}
        />
        <NumberInput
          label="Step limit"
          description="How often the model is asked for one message of yours."
          hideControls
          allowDecimal={false}
          value={typed.stepLimit}
          onChange={(value) => {
            type({ stepLimit: Number(value) });
          }}
        />
      </Form>
    </Card>
  );
}

export function ModelTab(): ReactNode {
  const saved = useWatched(modelSetting);
  return saved && <ModelForm saved={saved} />;
}
