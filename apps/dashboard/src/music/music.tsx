import { Group } from '@mantine/core';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import type { Seat } from '../channels/channel';
import { Confirmed } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Field, PasswordField } from '../display/fields';
import { Loaded } from '../display/loaded';
import { OperationForm } from '../display/operation-form';
import { PRIVATE_ADDRESSES } from '../platforms/names';
import { NowPlaying, Queue } from './now-playing';
import { Playlists } from './playlists';

export function Music({ channel }: { channel: Seat }): ReactNode {
  const { id, rights } = channel;
  return (
    <Loaded query={useRead('music_player_get', { channel: id })}>
      {({ place }) => {
        const setUp = rights.includes('connections:edit') && (
          <Group gap="xs">
            <DialogButton label={place === null ? 'Connect MPD' : 'Change player'} title="Connect MPD">
              {(close) => <MpdForm channel={id} onDone={close} />}
            </DialogButton>
            {place !== null && (
              <Confirmed
                operation="music_disconnect"
                input={{ channel: id }}
                label="Disconnect"
                done="The player was disconnected."
              >
                Stagedoor will forget the player at {place}. It plays on, and keeps its playlists.
              </Confirmed>
            )}
          </Group>
        );
        return (
          <>
            <Section title="Music" action={setUp}>
              {place === null ? (
                <Empty title="No music player yet">
                  Connect a Music Player Daemon (MPD), and you and your assistants can run its queue and
                  playlists from here.
                </Empty>
              ) : (
                <NowPlaying channel={channel} />
              )}
            </Section>
            {place !== null && (
              <>
                <Queue channel={channel} />
                <Playlists channel={channel} />
              </>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function MpdForm({ channel, onDone }: { channel: string; onDone: () => void }): ReactNode {
  return (
    <OperationForm
      operation="music_connect_mpd"
      input={(field) => ({
        channel,
        host: field('host'),
        port: Number(field('port')),
        password: field('password'),
      })}
      submit="Connect"
      onDone={onDone}
    >
      <Field
        name="host"
        label="Host"
        placeholder="localhost"
        description={PRIVATE_ADDRESSES}
        autoCapitalize="none"
      />
      <Field name="port" label="Port" type="number" defaultValue={6600} />
      <PasswordField description="Optional. It is never shown again." required={false} autoComplete="off" />
    </OperationForm>
  );
}
