import { Badge, Stack } from '@mantine/core';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import { useList } from '../api/hooks';
import { Toggle } from '../display/actions';
import { counted } from '../display/counted';
import { DialogButton } from '../display/dialog-button';
import { Listed } from '../display/loaded';

export function AdminChannels(): ReactNode {
  return (
    <Section title="All channels">
      <Listed
        list={useList('admin_channel_list', {})}
        empty={<Empty title="No channels yet">Anyone with an account can create one.</Empty>}
      >
        {(channels) => (
          <Rows label="Channels">
            {channels.map(({ id: channel, name, owner, members, features }) => (
              <Row key={channel} title={name} detail={`Owned by ${owner} · ${counted(members, 'member')}`}>
                {features
                  .filter(({ withheld }) => withheld)
                  .map(({ title }) => (
                    <Badge key={title} color="orange">
                      No {title}
                    </Badge>
                  ))}
                <DialogButton label="Features" title={`What ${name} may use`}>
                  {() => (
                    <Stack>
                      {features.map(({ feature, title, withheld }) => (
                        <Toggle
                          key={feature}
                          operation="admin_feature_withhold"
                          on={!withheld}
                          input={(on) => ({ channel, feature, withheld: !on })}
                          label={title}
                          description={feature === 'feature:mcp_server' && 'Never withheld'}
                          disabled={feature === 'feature:mcp_server'}
                        />
                      ))}
                    </Stack>
                  )}
                </DialogButton>
              </Row>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
