import { NativeSelect, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { pages } from '@stagedoor/kernel/pages';
import { Copyable } from '@stagedoor/kit/copyable';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useList } from '../api/hooks';
import { Confirmed } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Field, PasswordField } from '../display/fields';
import { Listed } from '../display/loaded';
import { OperationForm } from '../display/operation-form';

const PLATFORMS: Record<string, { label: string; steps: string } | undefined> = {
  twitch: { label: 'Twitch', steps: 'Register a confidential application at dev.twitch.tv/console/apps' },
  google: {
    label: 'Google',
    steps: 'Create an OAuth client of the type Web application in the Google Cloud console',
  },
  discord: {
    label: 'Discord',
    steps: 'Create an application at discord.com/developers/applications, and open OAuth2',
  },
};

export function AdminProviders(): ReactNode {
  const empty = (
    <Empty title="No provider yet">
      Add Twitch, Google, Discord or any OpenID Connect provider, and people can sign in with it.
    </Empty>
  );
  return (
    <Section
      title="Sign-in providers"
      action={
        <DialogButton label="Add a provider">{(close) => <ProviderForm onDone={close} />}</DialogButton>
      }
    >
      <Listed list={useList('admin_provider_list', {})} empty={empty}>
        {(providers) => (
          <Rows label="Providers">
            {providers.map((provider) => (
              <Row key={provider.id} title={provider.name} detail={provider.issuer}>
                <DialogButton label="Edit" title={provider.name}>
                  {(close) => <ProviderForm saved={provider} onDone={close} />}
                </DialogButton>
                <Confirmed
                  operation="admin_provider_remove"
                  input={{ provider: provider.id }}
                  label="Remove"
                  done={`${provider.name} was removed.`}
                >
                  Anyone whose only way in is {provider.name} cannot sign in until you add it again.
                </Confirmed>
              </Row>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function ProviderForm({
  saved,
  onDone,
}: {
  saved?: Item<'admin_provider_list'>;
  onDone: () => void;
}): ReactNode {
  const [kind, setKind] = useInputState(saved?.id ?? 'twitch');
  const [name, setName] = useInputState(saved?.name ?? '');
  const platform = PLATFORMS[kind];
  const slug =
    name
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-')
      .slice(0, 40) ?? 'openid';
  const provider = saved?.id ?? (platform ? kind : slug);
  const kinds = [
    ...Object.entries(PLATFORMS).map(([value, one]) => ({ value, label: one?.label ?? value })),
    { value: '', label: 'Another OpenID Connect provider' },
  ];
  return (
    <OperationForm
      operation="admin_provider_save"
      input={(field) => ({
        provider,
        clientId: field('clientId'),
        clientSecret: field('clientSecret'),
        ...(!platform && { name, issuer: field('issuer') }),
      })}
      submit="Save"
      onDone={onDone}
    >
      {!saved && <NativeSelect label="Provider" data={kinds} value={kind} onChange={setKind} />}
      {!platform && (
        <>
          <Field label="Name" value={name} onChange={setName} />
          <Field
            name="issuer"
            label="Issuer"
            placeholder="https://id.example.com"
            defaultValue={saved?.issuer}
          />
        </>
      )}
      <Text size="sm">
        {platform?.steps ?? 'Create a confidential client there'}, with this redirect address:
      </Text>
      <Copyable text={`${location.origin}${pages.platformReturn}/${provider}`} label="the redirect address" />
      <Field name="clientId" label="Client ID" defaultValue={saved?.clientId} autoComplete="off" />
      <PasswordField
        name="clientSecret"
        label="Client secret"
        description="It is stored encrypted, and never shown again."
        autoComplete="off"
      />
    </OperationForm>
  );
}
