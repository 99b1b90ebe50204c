import { Alert, Button, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { call } from '../api/client';
import { NewChannel } from '../channels/new-channel';
import { Claim } from '../display/claim';
import { Failure } from '../display/failure';
import { Form } from '../display/form';
import { PageHeading, Section } from '../display/headings';
import { PasswordField } from '../session/sign-in';
import { ChannelChoices } from './channel-choices';
import { chosenKinds, firstChoice, type Offer } from './choice';
import { GroupChoices } from './group-choices';

export function ConsentForm({ request, offer }: { request: string; offer: Offer }): ReactNode {
  const [choice, setChoice] = useState(() => firstChoice(offer));
  const kinds = chosenKinds(offer, choice);
  const highRisk = kinds.has('high_risk');
  const cannotWrite = (highRisk || kinds.has('write')) && !choice.channels.some(({ write }) => write);
  const { days, idleDays } = highRisk ? offer.lifetimes.highRisk : offer.lifetimes.ordinary;

  const onSuccess = ({ redirect }: { redirect: string }): void => {
    location.assign(redirect);
  };
  const deny = useMutation({ mutationFn: () => call('consent_deny', { request }), onSuccess });
  const allow = useMutation({
    async mutationFn(password: string) {
      if (highRisk) await call('identity_confirm', { request, password });
      return call('consent_allow', { request, ...choice });
    },
    onSuccess,
  });

  // An app with its own scheme opens in front of this page, which stays behind.
  if (allow.isSuccess || deny.isSuccess) {
    return <PageHeading title="Back to the app">Once it has opened, you can close this page.</PageHeading>;
  }
  return (
    <>
      <Introduction offer={offer} />
      <Section title="Channels it may reach">
        {offer.channels.length === 0 ? (
          <NewChannel />
        ) : (
          <ChannelChoices offer={offer} choice={choice} onChange={setChoice} />
        )}
      </Section>
      <Form
        onSubmit={(field) => {
          allow.mutate(field('password'));
        }}
      >
        <Section title="What it may do there">
          <GroupChoices offer={offer} choice={choice} onChange={setChoice} />
        </Section>
        {cannotWrite && (
          <Alert color="orange">
            It can change nothing until Write & change is on for a channel, above or later.
          </Alert>
        )}
        {highRisk && <PasswordField label="Your password" description="High-risk rights need it again." />}
        <Text size="sm" c="dimmed">
          The connection lasts {days} days, and ends sooner after {idleDays} days without use. You can
          disconnect at any time.
        </Text>
        <Failure error={allow.error ?? deny.error} />
        <Group grow>
          <Button
            variant="default"
            size="md"
            loading={deny.isPending}
            onClick={() => {
              deny.mutate();
            }}
          >
            Deny
          </Button>
          <Button
            type="submit"
            size="md"
            loading={allow.isPending}
            disabled={choice.channels.length === 0 || choice.groups.length === 0}
          >
            Allow
          </Button>
        </Group>
      </Form>
    </>
  );
}

function Introduction({ offer: { appName, returnsTo, local } }: { offer: Offer }): ReactNode {
  return (
    <>
      <PageHeading
        title={
          <>
            <Claim>{appName}</Claim> wants to connect
          </>
        }
      />
      <Alert color="gray" role="note">
        The name is the app’s own claim. Your answer returns to <b>{returnsTo}</b>
        {local ? ', a program on this computer' : ''}. Allow it only if you have just started this yourself.
      </Alert>
    </>
  );
}
