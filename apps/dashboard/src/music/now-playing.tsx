import { Badge, Card, Group, Slider, Stack, Text } from '@mantine/core';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Rows } from '@stagedoor/kit/rows';
import { useState, type ReactNode } from 'react';
import { useCommand, useList, useRead } from '../api/hooks';
import type { Seat } from '../channels/channel';
import { Action } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { announceFailure } from '../display/failure';
import { Listed, Loaded } from '../display/loaded';
import { clock, Library, TrackRow } from './tracks';

const STATES = { playing: 'Playing', paused: 'Paused', stopped: 'Stopped' };

export function NowPlaying({ channel: { id: channel, rights } }: { channel: Seat }): ReactNode {
  const setVolume = useCommand('music_set_volume');
  return (
    <Loaded query={useRead('music_now_playing', { channel }, { live: true })}>
      {({ state, track, volume, elapsedSeconds }) => (
        <Card role="group" aria-label="Now playing">
          <Stack>
            <Group justify="space-between" wrap="nowrap" align="flex-start">
              <div>
                <Text fw={600}>
                  <bdi>{track ? (track.untrusted.title ?? track.untrusted.file) : 'Nothing is playing'}</bdi>
                </Text>
                <Text size="sm" c="dimmed">
                  <bdi>{track?.untrusted.artist}</bdi> {elapsedSeconds !== null && clock(elapsedSeconds)}
                  {elapsedSeconds !== null && track?.seconds ? ` of ${clock(track.seconds)}` : ''}
                </Text>
              </div>
              <Badge color={state === 'playing' ? 'teal' : 'gray'}>{STATES[state]}</Badge>
            </Group>
            {rights.includes('music:control') && (
              <Group gap="xs">
                <Action
                  operation={state === 'playing' ? 'music_pause' : 'music_play'}
                  input={{ channel }}
                  label={state === 'playing' ? 'Pause' : 'Play'}
                />
                {state !== 'stopped' && <Action operation="music_skip" input={{ channel }} label="Skip" />}
                {volume !== null && (
                  <Group gap="xs" ml="auto" wrap="nowrap">
                    <Text size="xs" c="dimmed">
                      Volume
                    </Text>
                    <VolumeSlider
                      volume={volume}
                      onSet={(wanted) =>
                        setVolume.mutateAsync({ channel, volume: wanted }).catch(announceFailure)
                      }
                    />
                  </Group>
                )}
              </Group>
            )}
          </Stack>
        </Card>
      )}
    </Loaded>
  );
}

/** It shows the hand's value while that moves, and the player's otherwise. */
function VolumeSlider({
  volume,
  onSet,
}: {
  volume: number;
  onSet: (volume: number) => Promise<unknown>;
}): ReactNode {
  const [held, setHeld] = useState<number>();
  const letGo = (wanted: number): void =>
    void onSet(wanted).then(() => {
      setHeld((latest) => (latest === wanted ? undefined : latest));
    });
  return <Slider w={140} thumbLabel="Volume" value={held ?? volume} onChange={setHeld} onChangeEnd={letGo} />;
}

export function Queue({ channel: { id: channel, rights } }: { channel: Seat }): ReactNode {
  const controls = rights.includes('music:control');
  const add = controls && (
    <DialogButton label="Add tracks" title="Add to the queue">
      {() => (
        <Library channel={channel}>
          {(file) => (
            <Action
              operation="music_queue_add"
              input={{ channel, files: [file] }}
              label="Add"
              done="It is in the queue."
            />
          )}
        </Library>
      )}
    </DialogButton>
  );
  return (
    <Section title="Queue" action={add}>
      <Listed
        list={useList('music_queue', { channel, limit: 20 }, { live: true })}
        empty={<Empty title="The queue is empty">Add tracks, or play a playlist.</Empty>}
      >
        {(tracks) => (
          <Rows label="Queue">
            {tracks.map(({ position, ...track }) => (
              <TrackRow key={position} track={track}>
                {controls && (
                  <Action operation="music_queue_remove" input={{ channel, position }} label="Remove" />
                )}
              </TrackRow>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
