import { Badge, NativeSelect } from '@mantine/core';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import { When } from '@stagedoor/kit/time';
import type { ReactNode } from 'react';
import type { Item, Output } from '../api/client';
import { useCommand, useList, useRead } from '../api/hooks';
import { Action, Confirmed } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { announceFailure } from '../display/failure';
import { Listed } from '../display/loaded';
import { OperationForm } from '../display/operation-form';
import { useSignedIn } from '../session/signed-in';
import type { Seat } from './channel';
import { InvitationResult, InviteeField } from './invite';

type Role = Output<'role_list'>['roles'][number];

const optionsOf = (roles: Role[]): { value: string; label: string }[] =>
  roles.map(({ id, title }) => ({ value: id, label: title }));

export function Members({ channel: { id: channel, rights } }: { channel: Seat }): ReactNode {
  const manages = rights.includes('members:manage');
  const roles = useRead('role_list', { channel }).data?.roles ?? [];
  const givable = manages ? roles.filter(({ withinReach }) => withinReach) : [];
  const invite = givable.length > 0 && (
    <DialogButton label="Invite someone">
      {() => (
        <OperationForm
          operation="invitation_create"
          input={(field) => ({ channel, role: field('role'), email: field('email').trim() || undefined })}
          submit="Invite"
          result={({ link }) => <InvitationResult link={link} />}
        >
          <NativeSelect
            name="role"
            label="Role"
            data={optionsOf(givable)}
            defaultValue="viewer"
            data-autofocus
          />
          <InviteeField />
        </OperationForm>
      )}
    </DialogButton>
  );
  return (
    <>
      <Section title="Members" action={invite}>
        <Listed list={useList('member_list', { channel })} empty={null}>
          {(members) => (
            <Rows label="Members">
              {members.map((member) => (
                <Member key={member.id} channel={channel} member={member} givable={givable} />
              ))}
            </Rows>
          )}
        </Listed>
      </Section>
      {manages && <Invitations channel={channel} />}
    </>
  );
}

function Member({
  channel,
  member: { id, name, email, role, roleTitle },
  givable,
}: {
  channel: string;
  member: Item<'member_list'>;
  givable: Role[];
}): ReactNode {
  const setRole = useCommand('member_set_role');
  const isMe = useSignedIn().id === id;
  return (
    <Row title={isMe ? `${name} (you)` : name} detail={email}>
      {!isMe && givable.some((one) => one.id === role) ? (
        <>
          <NativeSelect
            size="xs"
            aria-label={`Role of ${name}`}
            data={optionsOf(givable)}
            value={setRole.isPending ? setRole.variables.role : role}
            onChange={({ currentTarget }) => {
              setRole.mutate(
                { channel, member: id, role: currentTarget.value },
                { onError: announceFailure },
              );
            }}
          />
          <Confirmed
            operation="member_remove"
            input={{ channel, member: id }}
            label="Remove"
            done={`${name} was removed.`}
          >
            {name} and their apps lose the channel at once, and the automations that run in their name are
            blocked.
          </Confirmed>
        </>
      ) : (
        <Badge color="gray">{roleTitle}</Badge>
      )}
    </Row>
  );
}

function Invitations({ channel }: { channel: string }): ReactNode {
  return (
    <Section title="Open invitations">
      <Listed
        list={useList('invitation_list', { channel })}
        empty={<Empty title="None is open">Press Invite someone to add a member.</Empty>}
      >
        {(invitations) => (
          <Rows label="Invitations">
            {invitations.map(({ id, email, roleTitle, expiresAt }) => (
              <Row
                key={id}
                title={email ?? 'A link'}
                detail={
                  <>
                    {roleTitle} · Expires <When at={expiresAt} />
                  </>
                }
              >
                <Action
                  operation="invitation_withdraw"
                  input={{ channel, invitation: id }}
                  label="Withdraw"
                />
              </Row>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
