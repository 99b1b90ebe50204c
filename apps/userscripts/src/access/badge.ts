import { allScripts, scripts } from '../library/shelves';
import { waiting } from './access';
import { access } from './stores';

async function showBadge(): Promise<void> {
  const reviews = (await allScripts()).filter(({ review, removed }) => review && !removed);
  const count = waiting(await access.read()).length + reviews.length;
  await chrome.action.setBadgeText({ text: count > 0 ? String(count) : '' });
}

/** The icon counts what waits for the user: requests and reviews. */
export function keepBadge(): void {
  const show = (): void => void navigator.locks.request('badge', showBadge);
  access.watch(show);
  scripts.watch(show);
  show();
}
