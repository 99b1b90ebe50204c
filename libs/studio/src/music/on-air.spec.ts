import { expect, it } from '@jest/globals';
import { OnAir } from './on-air';

it('a node that has not asked the player yet waits for what is playing', async () => {
  const player = {
    nowPlaying: async () => ({ state: 'playing', track: { file: 'a/Dawn.flac', artist: null } }),
  };
  const onAir = new OnAir({ use: async (_, act) => act(player) });

  expect(await onAir.trackOf('owls')).toEqual({ title: 'Dawn', artist: null });
});
