import { Anchor, Badge, Card, List, Stack } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { Copyable } from '@stagedoor/kit/copyable';
import { Section } from '@stagedoor/kit/headings';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { Field, PasswordField } from '../display/fields';
import { Loaded } from '../display/loaded';
import { OperationForm } from '../display/operation-form';

export function AdminTwitch(): ReactNode {
  return (
    <Loaded query={useRead('admin_twitch_get', {})}>
      {({ clientId, redirect }) => (
        <Section
          title="Twitch app"
          action={
            clientId === null ? <Badge color="gray">Not set up</Badge> : <Badge color="teal">Set up</Badge>
          }
        >
          <Card>
            <Stack>
              <List type="ordered" size="sm" spacing="xs">
                <List.Item>
                  Open the{' '}
                  <Anchor
                    href="https://dev.twitch.tv/console/apps"
                    target="_blank"
                    rel="noreferrer"
                    underline="always"
                    inherit
                  >
                    Twitch developer console
                  </Anchor>{' '}
                  and choose Register Your Application. Twitch asks for two-factor on your account first.
                </List.Item>
                <List.Item>
                  Give it any name, the redirect address below, the category Chat Bot and the client type
                  Confidential.
                </List.Item>
                <List.Item>
                  Under Manage, copy its client ID and a new secret here. Each channel can then connect on its
                  Platforms tab.
                </List.Item>
              </List>
              <Copyable text={redirect} label="the redirect address" />
              <OperationForm
                operation="admin_twitch_save"
                input={(field) => ({ clientId: field('clientId'), clientSecret: field('clientSecret') })}
                submit="Check and save"
                onDone={() =>
                  notifications.show({ message: 'Twitch knows the app. Channels can now connect.' })
                }
              >
                <Field
                  name="clientId"
                  label="Client ID"
                  description={
                    clientId !== null && 'With another ID, every channel has to connect Twitch again.'
                  }
                  defaultValue={clientId ?? ''}
                  autoComplete="off"
                />
                <PasswordField
                  name="clientSecret"
                  label="Client secret"
                  description="It is stored encrypted, and never shown again."
                  autoComplete="off"
                />
              </OperationForm>
            </Stack>
          </Card>
        </Section>
      )}
    </Loaded>
  );
}
