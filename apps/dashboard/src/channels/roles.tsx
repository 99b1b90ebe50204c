import { Checkbox, Fieldset, List, Stack } from '@mantine/core';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import type { Input, Output } from '../api/client';
import { useRead } from '../api/hooks';
import { Confirmed, Toggle } from '../display/actions';
import { counted } from '../display/counted';
import { DialogButton } from '../display/dialog-button';
import { Field } from '../display/fields';
import { Loaded } from '../display/loaded';
import { OperationForm } from '../display/operation-form';
import { toggled } from '../display/toggled';
import type { Seat } from './channel';

type Role = Output<'role_list'>['roles'][number];
type Words = Output<'role_list'>['rights'];

const CONNECT = 'apikeys:create';

export function Roles({ channel: seat }: { channel: Seat }): ReactNode {
  const { id: channel } = seat;
  const edits = seat.rights.includes('roles:edit');
  return (
    <Loaded query={useRead('role_list', { channel })}>
      {({ roles, rights: words }) => (
        <Section
          title="Roles"
          action={
            edits && (
              <DialogButton label="New role">
                {(close) => <RoleForm seat={seat} words={words} onDone={close} />}
              </DialogButton>
            )
          }
        >
          <Rows label="Roles">
            {roles.map((role) => {
              const { id, title, rights, members, builtIn, withinReach } = role;
              const mayChange = edits && withinReach;
              return (
                <Row key={id} title={title} detail={counted(members, 'member')}>
                  <Toggle
                    operation="role_update"
                    on={rights.includes(CONNECT)}
                    input={(on) => ({ channel, role: id, rights: toggled(rights, [CONNECT], on) })}
                    label="May connect apps"
                    labelPosition="left"
                    aria-label={`${title} may connect apps`}
                    disabled={!mayChange || !seat.rights.includes(CONNECT)}
                  />
                  {mayChange && !builtIn ? (
                    <>
                      <DialogButton label="Edit" title={`Edit ${title}`}>
                        {(close) => <RoleForm seat={seat} words={words} role={role} onDone={close} />}
                      </DialogButton>
                      <Confirmed
                        operation="role_delete"
                        input={{ channel, role: id }}
                        label="Delete"
                        done={`${title} was deleted.`}
                      >
                        The role and the open invitations to it will be deleted.
                      </Confirmed>
                    </>
                  ) : (
                    <DialogButton label="Rights" title={`${title} may`}>
                      {() => (
                        <List size="sm">
                          {words
                            .filter(({ right }) => rights.includes(right))
                            .map((one) => (
                              <List.Item key={one.right}>{one.words}</List.Item>
                            ))}
                        </List>
                      )}
                    </DialogButton>
                  )}
                </Row>
              );
            })}
          </Rows>
        </Section>
      )}
    </Loaded>
  );
}

function RoleForm({
  seat,
  words,
  role,
  onDone,
}: {
  seat: Seat;
  words: Words;
  role?: Role;
  onDone: () => void;
}): ReactNode {
  const offered = words.filter(({ right }) => right !== 'channel:own' && right !== 'channel:read');
  const inputOf = (field: (name: string) => string): Input<'role_create'> => ({
    channel: seat.id,
    title: field('title'),
    rights: offered.map(({ right }) => right).filter((right) => field(right) !== ''),
  });
  return (
    <OperationForm
      operation={role ? 'role_update' : 'role_create'}
      input={(field) => ({ ...inputOf(field), ...(role && { role: role.id }) })}
      submit="Save"
      onDone={onDone}
    >
      <Field name="title" label="Title" defaultValue={role?.title} data-autofocus />
      <Fieldset legend="It may see the channel, and">
        <Stack gap="xs">
          {offered.map(({ right, words: label }) => (
            <Checkbox
              key={right}
              name={right}
              value="on"
              label={label}
              defaultChecked={role?.rights.includes(right)}
              disabled={!seat.rights.includes(right)}
            />
          ))}
        </Stack>
      </Fieldset>
    </OperationForm>
  );
}
