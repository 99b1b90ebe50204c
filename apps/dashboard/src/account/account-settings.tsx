'use client';

import { Badge, Group, Stack } from '@mantine/core';
import { Empty } from '@stagedoor/kit/empty';
import { PageHeading, Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import { When } from '@stagedoor/kit/time';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';
import { useList, useRead } from '../api/hooks';
import { Action, Confirmed } from '../display/actions';
import { Listed, Loaded } from '../display/loaded';
import { PlatformButtons } from '../session/platform';
import { Profile } from './profile';
import { TwoFactor } from './two-factor';

type Account = Output<'account_get'>;

export function AccountSettings(): ReactNode {
  return (
    <Stack gap="xl">
      <PageHeading above="Settings › You" title="Account" />
      <Loaded query={useRead('account_get', {})}>
        {(account) => (
          <>
            <Profile account={account} />
            <TwoFactor account={account} />
            <LinkedAccounts account={account} />
          </>
        )}
      </Loaded>
      <Devices />
      <Rows label="Leaving">
        <Row title="Delete your account" detail="Your name, address and ways of signing in are erased.">
          <Confirmed operation="account_delete" input={{}} label="Delete account">
            This disconnects your apps, takes you out of every channel, and deletes the channels of which you
            are the only member. It cannot be undone.
          </Confirmed>
        </Row>
      </Rows>
    </Stack>
  );
}

function LinkedAccounts({ account: { accounts } }: { account: Account }): ReactNode {
  const providers = useRead('session_get', {}).data?.providers ?? [];
  if (providers.length + accounts.length === 0) return null;
  return (
    <Section
      title="Linked accounts"
      action={
        <Group gap="xs">
          <PlatformButtons verb="Link" errand={{ purpose: 'link' }} size="xs" />
        </Group>
      }
    >
      {accounts.length === 0 ? (
        <Empty title="None is linked">Link an account on a platform, and you can sign in with it.</Empty>
      ) : (
        <Rows label="Linked accounts">
          {accounts.map(({ id, provider, label }) => (
            <Row
              key={id}
              title={label}
              detail={
                providers.find((one) => one.id === provider)?.name ??
                `${provider}, which is no longer offered`
              }
            >
              <Confirmed
                operation="account_unlink"
                input={{ account: id }}
                label="Unlink"
                done={`${label} is unlinked.`}
              >
                You will no longer be able to sign in with {label}.
              </Confirmed>
            </Row>
          ))}
        </Rows>
      )}
    </Section>
  );
}

function Devices(): ReactNode {
  return (
    <Section
      title="Signed-in devices"
      action={
        <Action
          operation="device_sign_out"
          input={{}}
          label="Sign out all others"
          done="Your other devices are signed out."
        />
      }
    >
      <Listed list={useList('device_list', {})} empty={null}>
        {(devices) => (
          <Rows label="Devices">
            {devices.map(({ id, device, address, seenAt, current }) => (
              <Row
                key={id}
                title={device}
                detail={
                  <>
                    {address} · Seen <When at={seenAt} />
                  </>
                }
              >
                {current ? (
                  <Badge color="teal">This one</Badge>
                ) : (
                  <Action operation="device_sign_out" input={{ device: id }} label="Sign out" />
                )}
              </Row>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
