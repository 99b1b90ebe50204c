import { Alert, Group, Text } from '@mantine/core';
import { Copyable } from '@stagedoor/kit/copyable';
import { Section } from '@stagedoor/kit/headings';
import { When } from '@stagedoor/kit/time';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { Action } from '../display/actions';
import { Loaded } from '../display/loaded';
import { Export } from '../record/export';

export function AdminProof(): ReactNode {
  return (
    <Loaded query={useRead('admin_seals', {}, { live: true })}>
      {({ publicKey, newest, verification }) => (
        <>
          <Section title="Seals" action={<Action operation="admin_verify" input={{}} label="Verify now" />}>
            <Text size="sm" c="dimmed">
              The record is signed as it grows, so that a change to it shows.{' '}
              {newest && (
                <>
                  Seal {newest.number.toLocaleString('en')} was made <When at={newest.at} />.
                </>
              )}
            </Text>
            {verification ? (
              <Alert
                color={verification.intact ? 'teal' : 'red'}
                title={
                  <>
                    {verification.intact ? 'Intact' : 'Broken'}, as verified <When at={verification.at} />
                  </>
                }
              >
                {verification.finding}
              </Alert>
            ) : (
              <Text size="sm">It has not been verified yet.</Text>
            )}
          </Section>
          <Section title="Let someone else check">
            <Text size="sm" c="dimmed">
              Give them the sealed export and, by another way, this public key. They run{' '}
              <code>stagedoor verify FILE --key KEY</code>, which needs no server.
            </Text>
            <Copyable text={publicKey} label="public key" />
            <Group>
              <Export label="Download the sealed export" request={{ format: 'sealed' }} />
            </Group>
          </Section>
        </>
      )}
    </Loaded>
  );
}
