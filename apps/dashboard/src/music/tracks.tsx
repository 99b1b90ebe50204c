import { Stack, TextInput } from '@mantine/core';
import { useDebouncedValue, useInputState } from '@mantine/hooks';
import { Empty } from '@stagedoor/kit/empty';
import { Row, Rows } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useList } from '../api/hooks';
import { Listed } from '../display/loaded';

type Track = Item<'music_search'>;

export function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function TrackRow({
  track: { seconds, untrusted },
  children,
}: {
  track: Track;
  children?: ReactNode;
}): ReactNode {
  const { file, title, artist, album } = untrusted;
  return (
    <Row
      title={<bdi>{title ?? file}</bdi>}
      detail={<bdi>{[artist, album, seconds !== null && clock(seconds)].filter(Boolean).join(' · ')}</bdi>}
    >
      {children}
    </Row>
  );
}

/** The library, with a button for each track's file. */
export function Library({
  channel,
  children,
}: {
  channel: string;
  children: (file: string) => ReactNode;
}): ReactNode {
  const [typed, setTyped] = useInputState('');
  const [text] = useDebouncedValue(typed, 300);
  const empty = (
    <Empty title="Nothing was found">Try fewer words. New files show once MPD has updated its library.</Empty>
  );
  return (
    <Stack>
      <TextInput type="search" label="Search the library" value={typed} onChange={setTyped} data-autofocus />
      <Listed list={useList('music_search', { channel, text, limit: 20 })} empty={empty}>
        {(tracks) => (
          <Rows label="Library">
            {tracks.map((track) => (
              <TrackRow key={track.untrusted.file} track={track}>
                {children(track.untrusted.file)}
              </TrackRow>
            ))}
          </Rows>
        )}
      </Listed>
    </Stack>
  );
}
