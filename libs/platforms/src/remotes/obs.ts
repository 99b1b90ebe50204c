import { isIPv6 } from 'node:net';
import { OBSWebSocket, OBSWebSocketError, EventSubscription } from 'obs-websocket-js/json';
import { PlatformFault } from '../fault';
import { dial, type SocketGuard } from '../sockets';
import { inTime, namesIn, type RemoteSettings } from './remote';

/** A fixed list, as other requests would show the stream key or write files. */
type ObsRequest =
  | { request: 'switch_scene'; scene: string }
  | { request: 'show_source' | 'hide_source'; scene: string; source: string }
  | { request: 'mute' | 'unmute'; source: string }
  | { request: 'set_text'; source: string; text: string }
  | { request: 'enable_filter' | 'disable_filter'; source: string; filter: string }
  | { request: 'save_replay' };

const WRONG_PASSWORD = 4009;

/** In our words: OBS's own can be empty, or quote a name that a viewer chose. */
const CAUSES: Partial<Record<number, string>> = {
  207: 'OBS is not ready yet.',
  501: 'OBS is not running that output.',
  600: 'OBS has no scene, source or filter of that name.',
  602: 'In OBS, that name belongs to another kind of thing.',
  604: 'OBS cannot do that as it is set up.',
};

/** obs-websocket 5. It connects for each request, so there is nothing to reconnect. */
export class Obs {
  constructor(
    private readonly settings: RemoteSettings,
    private readonly guard: SocketGuard,
  ) {}

  names(): Promise<{ scenes: string[]; sources: string[] }> {
    return this.session('unreachable', async (obs) => ({
      // OBS counts its scenes from the bottom of the list.
      scenes: namesIn((await obs.call('GetSceneList')).scenes, 'sceneName').reverse(),
      sources: namesIn((await obs.call('GetInputList')).inputs, 'inputName'),
    }));
  }

  send(request: ObsRequest): Promise<void> {
    return this.session('unknown', (obs) => carryOut(obs, request));
  }

  private async session<Result>(
    ifSilent: 'unknown' | 'unreachable',
    act: (obs: OBSWebSocket) => Promise<Result>,
  ): Promise<Result> {
    // The library looks a name up by itself, so it is given the address that the guard let through.
    const probe = await dial(this.settings, this.guard);
    const { remoteAddress: address = '' } = probe;
    probe.destroy();
    const url = `ws://${isIPv6(address) ? `[${address}]` : address}:${this.settings.port}`;
    const obs = new OBSWebSocket();
    try {
      const opening = obs
        .connect(url, this.settings.password, { eventSubscriptions: EventSubscription.None })
        .catch((error: unknown) => {
          throw new PlatformFault(
            'refused',
            error instanceof OBSWebSocketError && error.code === WRONG_PASSWORD
              ? 'OBS did not accept the password.'
              : 'What answers at that address is not the WebSocket server of OBS 28 or later.',
          );
        });
      await inTime(opening, 'unreachable', 'OBS');
      const acting = act(obs).catch((error: unknown) => {
        throw error instanceof OBSWebSocketError
          ? new PlatformFault(
              'refused',
              CAUSES[error.code] ?? `OBS refused the request with the code ${error.code}.`,
            )
          : new PlatformFault(ifSilent, 'The connection to OBS broke off.');
      });
      return await inTime(acting, ifSilent, 'OBS');
    } finally {
      void obs.disconnect();
    }
  }
}

async function carryOut(obs: OBSWebSocket, asked: ObsRequest): Promise<void> {
  switch (asked.request) {
    case 'switch_scene':
      return obs.call('SetCurrentProgramScene', { sceneName: asked.scene });
    case 'show_source':
    case 'hide_source': {
      const { sceneItemId } = await obs.call('GetSceneItemId', {
        sceneName: asked.scene,
        sourceName: asked.source,
      });
      return obs.call('SetSceneItemEnabled', {
        sceneName: asked.scene,
        sceneItemId,
        sceneItemEnabled: asked.request === 'show_source',
      });
    }
    case 'mute':
    case 'unmute':
      return obs.call('SetInputMute', { inputName: asked.source, inputMuted: asked.request === 'mute' });
    case 'set_text':
      return obs.call('SetInputSettings', { inputName: asked.source, inputSettings: { text: asked.text } });
    case 'enable_filter':
    case 'disable_filter':
      return obs.call('SetSourceFilterEnabled', {
        sourceName: asked.source,
        filterName: asked.filter,
        filterEnabled: asked.request === 'enable_filter',
      });
    case 'save_replay':
      return obs.call('SaveReplayBuffer');
  }
}
