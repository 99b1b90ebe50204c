import { Badge, Checkbox, Modal, Stack, Text } from '@mantine/core';
import { Copyable } from '@stagedoor/kit/copyable';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import { useState, type ReactNode } from 'react';
import type { Item } from '../api/client';
import { useList, useRead } from '../api/hooks';
import { InvitationResult, InviteeField } from '../channels/invite';
import { Action, Confirmed, Toggle } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Listed } from '../display/loaded';
import { OperationForm } from '../display/operation-form';
import { useSignedIn } from '../session/signed-in';

export function AdminPeople(): ReactNode {
  const session = useRead('session_get', {}).data;
  const invite = (
    <DialogButton label="Invite someone">
      {() => (
        <OperationForm
          operation="admin_person_invite"
          input={(field) => ({ email: field('email').trim() || undefined })}
          submit="Invite"
          result={({ link }) => <InvitationResult link={link} />}
        >
          <Text size="sm">They get an account, and no channel.</Text>
          <InviteeField />
        </OperationForm>
      )}
    </DialogButton>
  );
  return (
    <>
      <Rows label="Getting in">
        <Row title="Open sign-up" detail="Anyone who reaches this server can create an account and channels.">
          <Toggle
            operation="admin_sign_up_set"
            on={session?.openSignUp ?? false}
            input={(open) => ({ open })}
            aria-label="Open sign-up"
          />
        </Row>
        {session?.mail === false && (
          <Row
            title="Links to pass on"
            detail="This server sends no mail, so reset and verification links wait here."
          >
            <HeldLinks />
          </Row>
        )}
      </Rows>
      <Section title="People" action={invite}>
        <Listed list={useList('admin_person_list', {})} empty={null}>
          {(people) => (
            <Rows label="People">
              {people.map((person) => (
                <PersonLine key={person.id} person={person} />
              ))}
            </Rows>
          )}
        </Listed>
      </Section>
    </>
  );
}

function PersonLine({
  person: { id: person, name, email, emailVerified, admin, disabled, twoFactor },
}: {
  person: Item<'admin_person_list'>;
}): ReactNode {
  const isMe = useSignedIn().id === person;
  const facts = [email && `${email}${emailVerified ? '' : ' (not verified)'}`, twoFactor && 'Two-factor on'];
  return (
    <Row
      title={
        <>
          {name} {admin && <Badge>Admin</Badge>} {disabled && <Badge color="red">Disabled</Badge>}
        </>
      }
      detail={facts.filter(Boolean).join(' · ')}
    >
      {!isMe && (
        <>
          {email !== null && (
            <DialogButton label="Reset link" title={`A reset link for ${name}`}>
              {() => <ResetLink person={person} twoFactor={twoFactor} />}
            </DialogButton>
          )}
          <Confirmed
            operation="admin_person_update"
            input={{ person, admin: !admin }}
            label={admin ? 'Revoke admin' : 'Make admin'}
            harmless
          >
            An admin can disable people, reset their passwords and block apps.
          </Confirmed>
          {disabled ? (
            <Action operation="admin_person_update" input={{ person, disabled: false }} label="Enable" />
          ) : (
            <Confirmed
              operation="admin_person_update"
              input={{ person, disabled: true }}
              label="Disable"
              done={`${name} is disabled.`}
            >
              {name} is signed out everywhere, their apps are disconnected, and nothing runs in their name.
            </Confirmed>
          )}
        </>
      )}
    </Row>
  );
}

function ResetLink({ person, twoFactor }: { person: string; twoFactor: boolean }): ReactNode {
  return (
    <OperationForm
      operation="admin_person_reset"
      input={(field) => ({ person, dropTwoFactor: field('drop') !== '' })}
      submit="Make the link"
      result={({ link }) => <Copyable text={link} label="the reset link" />}
    >
      <Text size="sm">
        Whoever opens it within an hour can set the password, so be sure who you give it to.
      </Text>
      {twoFactor && <Checkbox name="drop" value="on" label="Also remove their second factors" />}
    </OperationForm>
  );
}

function HeldLinks(): ReactNode {
  const [links, setLinks] = useState<Item<'admin_link_list'>[]>();
  return (
    <>
      <Action
        operation="admin_link_list"
        input={{ limit: 200 }}
        label="Show links"
        onDone={({ items }) => {
          setLinks(items);
        }}
      />
      <Modal
        opened={links !== undefined}
        onClose={() => {
          setLinks(undefined);
        }}
        title="Links to pass on"
      >
        <Stack>
          <Text size="sm">
            {links?.length
              ? 'Anyone can ask for a reset, so give a link only to the person whose address it names.'
              : 'None is waiting.'}
          </Text>
          {links?.map(({ id, to, subject, link }) => (
            <div key={id}>
              <Text size="sm" fw={500} mb={4}>
                {subject}: {to}
              </Text>
              <Copyable text={link} label={`the link for ${to}`} />
            </div>
          ))}
        </Stack>
      </Modal>
    </>
  );
}
