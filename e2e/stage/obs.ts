import { mkdirSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream';
import { eventually } from '@stagedoor/testing/eventually';
import { freePort } from '@stagedoor/testing/receiver';
import { OBSWebSocket } from 'obs-websocket-js/json';
import { Daemon } from './daemon';

export const OBS_PASSWORD = 'stage left';

const FILES = {
  'global.ini': `[General]
FirstRun=true
LastVersion=486539266
ConfirmOnExit=false
EnableAutoUpdates=false
[OBSWebSocket]
FirstLoad=false
ServerEnabled=true
ServerPort=4455
AuthRequired=true
ServerPassword=${OBS_PASSWORD}
`,
  'basic/profiles/Untitled/basic.ini': `[General]
Name=Untitled
[Video]
BaseCX=320
BaseCY=180
OutputCX=320
OutputCY=180
FPSType=1
FPSInt=5
`,
};

const BRIDGE = `net.createServer((a) => stream.pipeline(a, net.connect(4455, '127.0.0.1'), a, () => {})).listen('obs.sock')`;

/**
 * OBS listens on every interface and calls its makers at its start, so it gets a network with nothing but loopback. A
 * socket file leads in. Killing `unshare` ends all that runs inside.
 */
function commandFor(folder) {
  for (const [name, text] of Object.entries(FILES)) {
    const file = join(folder, '.config/obs-studio', name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  const script = `cd "$1"; export HOME="$1" LIBGL_ALWAYS_SOFTWARE=1; ip link set lo up; "$2" -e "$3" &
    xvfb-run --auto-servernum obs --multi --disable-missing-files-check`;
  return [
    'unshare',
    '--map-root-user',
    '--net',
    '--pid',
    '--fork',
    '--kill-child',
    'sh',
    '-c',
    script,
    'sh',
    folder,
    process.execPath,
    BRIDGE,
  ];
}

/** A real OBS, and a client of the test's own to it. */
export async function startObs() {
  const daemon = new Daemon(await freePort(), commandFor);
  const door = createServer((socket) =>
    pipeline(socket, connect(join(daemon.folder, 'obs.sock')), socket, () => undefined),
  );
  door.listen(daemon.port, '127.0.0.1').unref();
  await daemon.start();
  const client = new OBSWebSocket();
  const remove = async () => {
    await daemon.remove();
    door.close();
  };
  await eventually(async () => {
    await client.connect(`ws://127.0.0.1:${daemon.port}`, OBS_PASSWORD);
    await client.call('GetCurrentProgramScene');
  }).catch(async (error) => {
    await remove();
    throw error;
  });
  return { port: daemon.port, client, remove };
}
