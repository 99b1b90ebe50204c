import { Claim } from '@stagedoor/kit/claim';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import { useList } from '../api/hooks';
import { Verification } from '../apps/verification';
import { Confirmed } from '../display/actions';
import { Listed } from '../display/loaded';
import type { Seat } from './channel';

export function ChannelApps({ channel: { id: channel, name } }: { channel: Seat }): ReactNode {
  const empty = (
    <Empty title="No app has this channel">When a member connects an assistant to it, it shows here.</Empty>
  );
  return (
    <Section title="Members’ apps">
      <Listed list={useList('channel_app_list', { channel }, { live: true })} empty={empty}>
        {(apps) => (
          <Rows label="Apps">
            {apps.map(({ id, appName, verifiedAs, member, groups, write, reaches }) => (
              <Row
                key={id}
                title={
                  <>
                    <Claim>{appName}</Claim> of {member}
                  </>
                }
                detail={`${groups.map(({ title }) => title).join(', ')} · ${reaches ? `Write & change is ${write ? 'on' : 'off'}` : 'Cut off at present'}`}
              >
                <Verification verifiedAs={verifiedAs} />
                <Confirmed
                  operation="channel_app_remove"
                  input={{ channel, connection: id }}
                  label="Put out"
                  done="The app was put out."
                >
                  This connection and its automations lose {name} at once, and any overlay URL that it was
                  given is rotated, so OBS will need the new one. {member} is told, and can connect the app
                  anew while their role allows it.
                </Confirmed>
              </Row>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
