import { NativeSelect, Text } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useRead, useWholeList } from '../api/hooks';
import { Confirmed, Toggle } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Field } from '../display/fields';
import { Loaded } from '../display/loaded';
import { OperationForm } from '../display/operation-form';
import type { Seat } from './channel';

export function ChannelSettings({ channel: { id: channel, name, rights } }: { channel: Seat }): ReactNode {
  const edits = rights.includes('channel:edit');
  const router = useRouter();
  const goHome = (): void => {
    router.replace(pages.home);
  };
  return (
    <>
      <Section title="Features">
        <Loaded query={useRead('feature_list', { channel })}>
          {({ features }) => (
            <Rows label="Features">
              {features.map(({ feature, title, on, withheld }) => (
                <Row
                  key={feature}
                  title={title}
                  detail={
                    withheld
                      ? 'The server’s admin withholds it.'
                      : feature === 'feature:mcp_server' && 'While it is off, no app reaches this channel.'
                  }
                >
                  <Toggle
                    operation="feature_set"
                    on={on}
                    input={(wish) => ({ channel, feature, on: wish })}
                    aria-label={title}
                    disabled={!edits || withheld}
                  />
                </Row>
              ))}
            </Rows>
          )}
        </Loaded>
      </Section>
      <Section title="The channel">
        <Rows label="The channel">
          {edits && (
            <Row title="Name" detail={name}>
              <DialogButton label="Rename">
                {(close) => (
                  <OperationForm
                    operation="channel_rename"
                    input={(field) => ({ channel, name: field('name') })}
                    submit="Save"
                    onDone={close}
                  >
                    <Field name="name" label="Channel name" defaultValue={name} data-autofocus />
                  </OperationForm>
                )}
              </DialogButton>
            </Row>
          )}
          {rights.includes('channel:own') ? (
            <>
              <Row title="Ownership" detail="You own it.">
                <DialogButton label="Transfer">
                  {(close) => <Transfer channel={channel} onDone={close} />}
                </DialogButton>
              </Row>
              <Row title="Delete it" detail="For every member and every app.">
                <Confirmed
                  operation="channel_delete"
                  input={{ channel }}
                  label="Delete channel"
                  done={`${name} was deleted.`}
                  onDone={goHome}
                >
                  {name} will be deleted with its chat, events, bot, automations and sources. This cannot be
                  undone.
                </Confirmed>
              </Row>
            </>
          ) : (
            <Row title="Your membership">
              <Confirmed
                operation="channel_leave"
                input={{ channel }}
                label="Leave channel"
                done={`You have left ${name}.`}
                onDone={goHome}
              >
                You and your apps lose {name} at once. To come back, you need an invitation.
              </Confirmed>
            </Row>
          )}
        </Rows>
      </Section>
    </>
  );
}

function Transfer({ channel, onDone }: { channel: string; onDone: () => void }): ReactNode {
  return (
    <Loaded query={useWholeList('member_list', { channel })}>
      {(members) => {
        const others = members
          .filter(({ role }) => role !== 'owner')
          .map(({ id, name, email }) => ({ value: id, label: email ? `${name} (${email})` : name }));
        if (others.length === 0)
          return <Text size="sm">There is nobody to transfer it to. Invite them first.</Text>;
        return (
          <OperationForm
            operation="channel_transfer"
            input={(field) => ({ channel, member: field('member') })}
            submit="Transfer"
            onDone={onDone}
          >
            <NativeSelect
              name="member"
              label="New owner"
              description="You become an Administrator, and only they can give it back."
              data={others}
            />
          </OperationForm>
        );
      }}
    </Loaded>
  );
}
