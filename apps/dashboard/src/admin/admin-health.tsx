import { Text } from '@mantine/core';
import { Claim } from '@stagedoor/kit/claim';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import { When } from '@stagedoor/kit/time';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';
import { useRead } from '../api/hooks';
import { Loaded } from '../display/loaded';

type Health = Output<'admin_health'>;

const STEPS: Record<Health['signIns'][number]['step'], string> = {
  address: 'could not reach the MCP address',
  registration: 'could not register',
  identification: 'was not recognised',
  authorization: 'could not open the consent page',
  consent: 'got no consent',
  code: 'could not trade its code for a token',
  refresh: 'could not refresh its token',
};

export function AdminHealth(): ReactNode {
  return (
    <Loaded query={useRead('admin_health', {}, { live: true })}>
      {({ signIns, jobs }) => (
        <>
          <Section title="Apps that failed to sign in">
            {signIns.length === 0 ? (
              <Empty title="None in the last week">
                If an app cannot connect and does not show here, it never got this far. Run{' '}
                <code>stagedoor doctor</code>.
              </Empty>
            ) : (
              <Rows label="Failed sign-ins">
                {signIns.map(({ app, step, reason, count, at }) => (
                  <Row
                    key={`${step} ${app}`}
                    title={
                      <>
                        <Claim>{app}</Claim> {STEPS[step]}
                      </>
                    }
                    detail={reason}
                  >
                    <Latest count={count} at={at} />
                  </Row>
                ))}
              </Rows>
            )}
          </Section>
          <Section title="Failed jobs">
            {jobs.length === 0 ? (
              <Empty title="None in the last week">
                Work in the background, such as a timer or a mail, shows here if it breaks.
              </Empty>
            ) : (
              <>
                <Text size="sm" c="dimmed">
                  What is still owed is tried again by itself. The server’s log has more.
                </Text>
                <Rows label="Failed jobs">
                  {jobs.map(({ job, reason, count, at }) => (
                    <Row key={job} title={job} detail={reason}>
                      <Latest count={count} at={at} />
                    </Row>
                  ))}
                </Rows>
              </>
            )}
          </Section>
        </>
      )}
    </Loaded>
  );
}

function Latest({ count, at }: { count: number; at: string }): ReactNode {
  return (
    <Text size="xs" c="dimmed">
      {count > 1 && `${count.toLocaleString('en')} times, last `}
      <When at={at} />
    </Text>
  );
}
