import { NativeSelect, Stack } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { Empty } from '@stagedoor/kit/empty';
import { Row, Rows } from '@stagedoor/kit/rows';
import { When } from '@stagedoor/kit/time';
import type { ReactNode } from 'react';
import { useList } from '../api/hooks';
import { Action } from '../display/actions';
import { Listed } from '../display/loaded';
import { PLATFORM_TITLES, type Platform } from '../platforms/names';

export function BanList({ channel, platforms }: { channel: string; platforms: Platform[] }): ReactNode {
  const [platform, setPlatform] = useInputState(platforms[0] ?? 'practice');
  const empty = (
    <Empty title="Nobody is banned here">Each message in the chat has a menu with Ban and Time out.</Empty>
  );
  return (
    <Stack>
      <NativeSelect
        label="Platform"
        data={platforms.map((value) => ({ value, label: PLATFORM_TITLES[value] }))}
        value={platform}
        onChange={setPlatform}
      />
      <Listed list={useList('chat_ban_list', { channel, platform })} empty={empty}>
        {(bans) => (
          <Rows label="Bans">
            {bans.map(({ until, untrusted: { name } }) => (
              <Row
                key={name}
                title={<bdi>{name}</bdi>}
                detail={
                  until === null ? (
                    'Banned'
                  ) : (
                    <>
                      The timeout ends <When at={until} />
                    </>
                  )
                }
              >
                <Action
                  operation="chat_unban"
                  input={{ channel, platform, viewer: name }}
                  label="Unban"
                  done={`“${name}” may write again.`}
                />
              </Row>
            ))}
          </Rows>
        )}
      </Listed>
    </Stack>
  );
}
