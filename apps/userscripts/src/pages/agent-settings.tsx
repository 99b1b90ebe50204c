import { Button, Card, Stack, Switch, Text, TextInput } from '@mantine/core';
import { attempt, Form } from '@stagedoor/browser-kit/attempt';
import { OwnId } from '@stagedoor/browser-kit/own-id';
import { useWatched } from '@stagedoor/browser-kit/use-watched';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import { readExtensionId } from '@stagedoor/mcp-link';
import { useState, type ChangeEvent, type ReactNode } from 'react';
import { approve, isAllowed, remove, waiting, type Access } from '../access/access';
import { access } from '../access/stores';
import { CallerName } from './caller-name';
import { Answers, Namesake } from './requests';

const SWITCHES = [
  [
    'enabled',
    'Agent access',
    'Lets the allowed extensions list and read your scripts. While it is off, they find no tool and no script.',
  ],
  ['allowWrites', 'Allow writes', 'Lets them create, change, switch and trash scripts too.'],
  [
    'reviewWrites',
    'Review mode',
    'A script that an agent creates or changes stays off until you have approved it. Without this, it runs at once.',
  ],
] as const;

export function AgentSettings(): ReactNode {
  const policy = useWatched(access);
  if (!policy) return null;
  return (
    <Stack gap="xl">
      <Section title="Agent">
        <Card>
          <Stack>
            {SWITCHES.map(([name, label, description]) => (
              <Switch
                key={name}
                label={label}
                description={description}
                checked={policy[name]}
                onChange={attempt(({ target: { checked } }: ChangeEvent<HTMLInputElement>) =>
                  access.update((now) => ({ ...now, [name]: checked })),
                )}
              />
            ))}
            <OwnId>
              An agent needs this extension’s ID. In Stagedoor Agent, add it under Settings → MCP →
              Extensions.
            </OwnId>
          </Stack>
        </Card>
        {waiting(policy).length > 0 && (
          <Rows label="Requests">
            {waiting(policy).map((request) => (
              <Row
                key={request.id}
                title={<CallerName id={request.id} />}
                detail={
                  <>
                    Asks for access. The name is its own claim.
                    <Namesake request={request} policy={policy} />
                  </>
                }
              >
                <Answers request={request} enabled={policy.enabled} />
              </Row>
            ))}
          </Rows>
        )}
      </Section>
      <Allowed policy={policy} />
    </Stack>
  );
}

function Allowed({ policy }: { policy: Access }): ReactNode {
  const [typed, setTyped] = useState('');
  const add = async (): Promise<void> => {
    const id = readExtensionId(typed, chrome.runtime.id);
    if (isAllowed(policy, id)) throw new Error('That extension is allowed already.');
    await access.update((now) => approve(now, { id }));
    setTyped('');
  };
  return (
    <Section title="Allowed extensions">
      {policy.allowed.length === 0 ? (
        <Text size="sm" c="dimmed">
          None yet. Add this extension in an agent and approve its request, or enter the agent’s ID here.
        </Text>
      ) : (
        <Rows label="Allowed">
          {policy.allowed.map(({ id }) => (
            <Row key={id} title={<CallerName id={id} />}>
              <Button
                size="xs"
                variant="default"
                onClick={attempt(() => access.update((now) => remove(now, id)))}
              >
                Remove
              </Button>
            </Row>
          ))}
        </Rows>
      )}
      <Form submit={policy.enabled ? 'Allow' : 'Turn on Agent access and allow'} onSubmit={add}>
        <TextInput
          label="The agent’s ID"
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
          }}
        />
      </Form>
    </Section>
  );
}
