import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { silentWav } from '@stagedoor/testing/media';
import { freePort } from '@stagedoor/testing/receiver';
import { Daemon } from './daemon';

export async function startMpd(files: string[], password: string) {
  const port = await freePort();
  return new Daemon(port, (folder) => {
    for (const part of ['music', 'playlists']) mkdirSync(join(folder, part), { recursive: true });
    for (const file of files) writeFileSync(join(folder, 'music', file), silentWav(300));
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
