import { keepStorageFromPages } from '@stagedoor/browser-kit/stored';
import { defineBackground } from 'wxt/utils/define-background';
import { keepBadge } from '../access/badge';
import { answerControl } from '../access/control';
import { openSession } from '../provider/session';
import { activity, retained } from '../provider/writes';
import { reconcile } from '../runtime/registrations';
import { serveScript } from '../runtime/script-service';

// Every listener is added in this first run, or the worker would miss the event that woke it.
export default defineBackground(() => {
  chrome.runtime.onMessageExternal.addListener(answerControl);
  chrome.runtime.onConnectExternal.addListener(openSession);
  chrome.runtime.onUserScriptConnect.addListener(serveScript);
  chrome.runtime.onStartup.addListener(() => void activity.update(retained));
  chrome.runtime.onInstalled.addListener(() => void reconcile());
  keepStorageFromPages();
  keepBadge();
  void reconcile();
});
