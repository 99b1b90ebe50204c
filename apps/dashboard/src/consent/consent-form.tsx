import { Alert, Button, Group, Text } from '@mantine/core';
import { PageHeading } from '@stagedoor/kit/headings';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { call } from '../api/client';
import { useConfirmed } from '../api/confirmation';
import { Failure } from '../display/failure';
import { useSignedIn } from '../session/signed-in';
import { ChannelChoices } from './channel-choices';
import { firstChoice, stillOffered, writes, type Choice, type Offer } from './choice';
import { GroupChoices, Tools } from './group-choices';
import { Introduction } from './introduction';
import { Replacement } from './replacement';

/** The choice is kept in the tab, so that it survives a confirmation at a sign-in provider. */
function useChoice(request: string, offer: Offer): [Choice, (choice: Choice) => void] {
  const key = `consent ${useSignedIn().id} ${request}`;
  const [made, setMade] = useState(() => JSON.parse(sessionStorage.getItem(key) ?? 'null') as Choice | null);
  const set = (choice: Choice): void => {
    sessionStorage.setItem(key, JSON.stringify(choice));
    setMade(choice);
  };
  return [made ? stillOffered(made, offer) : firstChoice(offer), set];
}

export function ConsentForm({ request, offer }: { request: string; offer: Offer }): ReactNode {
  const [choice, onChange] = useChoice(request, offer);
  const confirmed = useConfirmed();
  const onSuccess = ({ redirect }: { redirect: string }): void => {
    location.assign(redirect);
  };
  const deny = useMutation({ mutationFn: () => call('consent_deny', { request }), onSuccess });
  const allow = useMutation({
    mutationFn: () => confirmed(() => call('consent_allow', { request, ...choice }), request),
    onSuccess,
  });

  // An app with its own scheme opens in front of this page, which stays behind.
  if (allow.isSuccess || deny.isSuccess) {
    return <PageHeading title="Back to the app">Once it has opened, you can close this page.</PageHeading>;
  }
  const risky = offer.groups.filter(({ kind }) => kind === 'high_risk');
  const props = { offer, choice, onChange };
  return (
    <>
      <Introduction offer={offer} />
      {offer.blocked ? (
        <Alert color="red">An admin has blocked this app, so it cannot be connected.</Alert>
      ) : (
        <>
          <ChannelChoices {...props} />
          <GroupChoices
            title="What it may do there"
            what="rights"
            groups={offer.groups.filter((group) => !risky.includes(group))}
            {...props}
          />
          <GroupChoices title="High-risk rights" what="high-risk rights" groups={risky} {...props} />
          {offer.existing.length > 0 && <Replacement request={request} {...props} />}
          <Consequences offer={offer} choice={choice} />
        </>
      )}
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
          size="md"
          loading={allow.isPending}
          disabled={offer.blocked || choice.channels.length === 0 || choice.groups.length === 0}
          onClick={() => {
            allow.mutate();
          }}
        >
          Allow
        </Button>
      </Group>
    </>
  );
}

function Consequences({ offer, choice }: { offer: Offer; choice: Choice }): ReactNode {
  const groups = offer.groups.filter(({ name }) => choice.groups.includes(name));
  const highRisk = groups.some(({ kind }) => kind === 'high_risk');
  const { days, idleDays } = highRisk ? offer.lifetimes.highRisk : offer.lifetimes.ordinary;
  const writable = offer.channels.filter(({ id }) =>
    choice.channels.some((one) => one.id === id && one.write),
  );
  const picksSource = choice.channels.some(({ sources = [] }) => sources.length > 0);
  const maySource = groups.some(({ name }) => name.startsWith('sources_'));
  return (
    <>
      {picksSource !== maySource && (
        <Alert color="orange" role="status">
          To use a source, it needs both: the source, ticked under its channel, and a right to sources.
        </Alert>
      )}
      {groups.some(writes) && (
        <Alert color={writable.length > 0 ? 'violet' : 'orange'} role="status">
          {writable.length > 0
            ? `Write & change is on for ${new Intl.ListFormat('en').format(writable.map(({ name }) => name))}.`
            : 'It can change nothing until Write & change is on for a channel, above or later.'}
        </Alert>
      )}
      <Text size="sm" c="dimmed" component="div">
        {highRisk && 'You will be asked to confirm that it is you. '}
        The connection lasts {days} days, and ends sooner after {idleDays} days without use. You can
        disconnect at any time. Every app sees the names of the channels that you tick, and the accounts that
        you sign in with.
        <Tools tools={offer.alwaysTools} />
      </Text>
    </>
  );
}
