import { Badge } from '@mantine/core';
import { Claim } from '@stagedoor/kit/claim';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useList, useRead } from '../api/hooks';
import { Verification } from '../apps/verification';
import { Action, Confirmed } from '../display/actions';
import { counted } from '../display/counted';
import { DialogButton } from '../display/dialog-button';
import { Field } from '../display/fields';
import { Listed, Loaded } from '../display/loaded';
import { OperationForm } from '../display/operation-form';

export function AdminApps(): ReactNode {
  const empty = <Empty title="No app has been connected">Each shows here after its first consent.</Empty>;
  return (
    <>
      <Section title="Apps">
        <Listed list={useList('admin_app_list', {})} empty={empty}>
          {(apps) => (
            <Rows label="Apps">
              {apps.map((app) => (
                <AppLine key={app.id} app={app} />
              ))}
            </Rows>
          )}
        </Listed>
      </Section>
      <Section title="Verified addresses" action={<NewEntry label="Add an address" />}>
        <Loaded query={useRead('admin_verified_list', {})}>
          {({ entries }) =>
            entries.length === 0 ? (
              <Empty title="No app is verified">Add a client-id URL or an exact redirect.</Empty>
            ) : (
              <Rows label="Verified addresses">
                {entries.map(({ address, name }) => (
                  <Row key={address} title={name} detail={address}>
                    <Confirmed operation="admin_verified_set" input={{ address, name: null }} label="Remove">
                      Apps that use {address} will show as unverified.
                    </Confirmed>
                  </Row>
                ))}
              </Rows>
            )
          }
        </Loaded>
      </Section>
    </>
  );
}

function AppLine({
  app: { app, appName, returnsTo, verifiedAs, address, blocked, connections },
}: {
  app: Item<'admin_app_list'>;
}): ReactNode {
  const live = counted(connections, 'connection');
  return (
    <Row title={<Claim>{appName}</Claim>} detail={`Returns to ${returnsTo} · ${live}`}>
      {blocked ? <Badge color="red">Blocked</Badge> : <Verification verifiedAs={verifiedAs} />}
      {!blocked && verifiedAs === null && address !== null && <NewEntry label="Verify" address={address} />}
      {blocked ? (
        <Action operation="admin_app_block" input={{ app, blocked: false }} label="Unblock" />
      ) : (
        <Confirmed
          operation="admin_app_block"
          input={{ app, blocked: true }}
          label="Block"
          done="The app is blocked."
        >
          This ends its {live}, and switches off its automations, even those that people kept when they
          disconnected it. Unblocking restores none of that.
        </Confirmed>
      )}
    </Row>
  );
}

function NewEntry({ label, address }: { label: string; address?: string }): ReactNode {
  return (
    <DialogButton label={label} title="Verify an app">
      {(close) => (
        <OperationForm
          operation="admin_verified_set"
          input={(field) => ({ address: field('address'), name: field('name') })}
          submit="Verify"
          onDone={close}
        >
          <Field
            name="address"
            label="Client-id URL or exact redirect"
            description="Be sure that it belongs to the app’s maker."
            defaultValue={address}
          />
          <Field name="name" label="Shown as" />
        </OperationForm>
      )}
    </DialogButton>
  );
}
