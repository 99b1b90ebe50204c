import { Stack } from '@mantine/core';
import { Claim } from '@stagedoor/kit/claim';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import { useList } from '../api/hooks';
import type { Seat } from '../channels/channel';
import { Action, Confirmed } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Field } from '../display/fields';
import { Listed } from '../display/loaded';
import { OperationForm } from '../display/operation-form';
import { Library, TrackRow } from './tracks';

interface Which {
  readonly channel: string;
  readonly playlist: string;
}

export function Playlists({ channel: { id: channel, rights } }: { channel: Seat }): ReactNode {
  const edits = rights.includes('playlists:edit');
  const create = edits && (
    <DialogButton label="New playlist">
      {(close) => (
        <OperationForm
          operation="playlist_create"
          input={(field) => ({ channel, name: field('name') })}
          submit="Create"
          onDone={close}
        >
          <Field name="name" label="Name" data-autofocus />
        </OperationForm>
      )}
    </DialogButton>
  );
  return (
    <Section title="Playlists" action={create}>
      <Listed
        list={useList('playlist_list', { channel }, { live: true })}
        empty={<Empty title="No playlists yet">Make one here, or ask an assistant to.</Empty>}
      >
        {(playlists) => (
          <Rows label="Playlists">
            {playlists.map(({ untrusted: { name: playlist } }) => (
              <Row key={playlist} title={<bdi>{playlist}</bdi>}>
                {rights.includes('music:control') && (
                  <Confirmed operation="music_play" input={{ channel, playlist }} label="Play" harmless>
                    <Claim>{playlist}</Claim> will replace the queue, and start.
                  </Confirmed>
                )}
                <DialogButton label="Tracks" title={playlist}>
                  {() => <Tracks which={{ channel, playlist }} edits={edits} />}
                </DialogButton>
                {edits && <Editing which={{ channel, playlist }} />}
              </Row>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function Editing({ which }: { which: Which }): ReactNode {
  return (
    <>
      <DialogButton label="Rename">
        {(close) => (
          <OperationForm
            operation="playlist_rename"
            input={(field) => ({ ...which, name: field('name') })}
            submit="Rename"
            onDone={close}
          >
            <Field name="name" label="Name" defaultValue={which.playlist} data-autofocus />
          </OperationForm>
        )}
      </DialogButton>
      <Confirmed
        operation="playlist_delete"
        input={which}
        label="Delete"
        done={`“${which.playlist}” was deleted.`}
      >
        <Claim>{which.playlist}</Claim> will be deleted. Its tracks stay in the library.
      </Confirmed>
    </>
  );
}

function Tracks({ which, edits }: { which: Which; edits: boolean }): ReactNode {
  return (
    <Stack>
      <Listed
        list={useList('playlist_get', which)}
        empty={<Empty title="No tracks yet">Tracks are added from the library.</Empty>}
      >
        {(tracks) => (
          <Rows label="Tracks">
            {tracks.map(({ position, ...track }) => (
              <TrackRow key={position} track={track}>
                {edits && (
                  <Action operation="playlist_remove" input={{ ...which, position }} label="Remove" />
                )}
              </TrackRow>
            ))}
          </Rows>
        )}
      </Listed>
      {edits && (
        <Library channel={which.channel}>
          {(file) => <Action operation="playlist_add" input={{ ...which, files: [file] }} label="Add" />}
        </Library>
      )}
    </Stack>
  );
}
