import { messageOf } from '@stagedoor/mcp-link';
import { allScripts, noteError, scripts, values } from '../library/shelves';
import { isActive } from '../script/script';
import { injectionsOf, readsValues } from './injection';

export const UNAVAILABLE = {
  code: 'USER_SCRIPTS_UNAVAILABLE',
  message:
    'Chrome does not let it run scripts yet. Open chrome://extensions, choose Details under Stagedoor Userscripts, and switch on “Allow User Scripts”.',
};

/** Without a policy of its own, a world has the extension's, which forbids what many libraries do. */
const WORLD = { messaging: true, csp: "script-src * 'unsafe-inline' 'unsafe-eval' blob: data:" };

/** Nothing while "Allow User Scripts" is off, which only trying can tell. */
export async function registered(
  ids?: string[],
): Promise<chrome.userScripts.RegisteredUserScript[] | undefined> {
  try {
    return await chrome.userScripts.getScripts({ ids });
  } catch {
    return undefined;
  }
}

export async function isAvailable(): Promise<boolean> {
  return (await registered([])) !== undefined;
}

/** Makes Chrome's registrations agree with the library. Chrome forgets them at times, such as on an update. */
export function reconcile(): Promise<void> {
  return navigator.locks.request('registrations', async () => {
    const present = await registered();
    if (!present) return;
    const stale = new Map(present.map(({ id, js }) => [id, js?.[0]?.code]));
    const active = (await allScripts()).filter(isActive);
    for (const { worldId } of await chrome.userScripts.getWorldConfigurations())
      if (worldId !== undefined && !active.some(({ id }) => id === worldId))
        await chrome.userScripts.resetWorldConfiguration(worldId);
    await chrome.userScripts.configureWorld(WORLD);

    for (const script of active) {
      for (const injection of injectionsOf(
        script,
        readsValues(script) ? await values.of(script.id).read() : [],
      )) {
        const { id, worldId, js } = injection;
        const [known, same] = [stale.has(id), stale.get(id) === js?.[0]?.code];
        stale.delete(id);
        if (same) continue;
        try {
          if (known) await chrome.userScripts.unregister({ ids: [id] });

          if (worldId !== undefined) await chrome.userScripts.configureWorld({ ...WORLD, worldId });
          await chrome.userScripts.register([injection]);
        } catch (error) {
          await noteError(script.id, `Chrome refused it: ${messageOf(error)}`);
        }
      }
    }
    if (stale.size > 0) await chrome.userScripts.unregister({ ids: [...stale.keys()] });
  });
}

/** In place, so that no page loads while the script is not registered. */
export function refreshValues(id: string): Promise<void> {
  return navigator.locks.request('registrations', async () => {
    const [script, [present] = []] = [await scripts.of(id).read(), await registered([id])];
    const wanted =
      script && present && readsValues(script) ? injectionsOf(script, await values.of(id).read()) : [];
    if (wanted.some(({ js }) => js?.[0]?.code !== present?.js?.[0]?.code))
      await chrome.userScripts.update(wanted);
  });
}
