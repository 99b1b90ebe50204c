import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '@stagedoor/testing/receiver';
import { Daemon } from './daemon';

/** Five minutes of silence: 8 kHz, 8 bits, mono. */
function silence() {
  const samples = Buffer.alloc(8000 * 300, 128);
  const size = (bytes) => Buffer.from(Uint32Array.of(bytes).buffer);
  const format = Buffer.from('01000100401f0000401f000001000800', 'hex');
  const parts = [
    'RIFF',
    size(36 + samples.length),
    'WAVEfmt ',
    size(16),
    format,
    'data',
    size(samples.length),
    samples,
  ];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

export async function startMpd(files: string[], password: string) {
  const port = await freePort();
  return new Daemon(port, (folder) => {
    for (const part of ['music', 'playlists']) mkdirSync(join(folder, part), { recursive: true });
    for (const file of files) writeFileSync(join(folder, 'music', file), silence());
    const settings = `music_directory "${folder}/music"
playlist_directory "${folder}/playlists"
db_file "${folder}/database"
bind_to_address "127.0.0.1"
port "${port}"
zeroconf_enabled "no"
password "${password}@read,add,control"
audio_output {
  type "null"
  name "null"
  mixer_type "software"
}
`;
    writeFileSync(join(folder, 'mpd.conf'), settings);
    return ['mpd', '--no-daemon', join(folder, 'mpd.conf')];
  }).start();
}
