import { keepStorageFromPages } from '@stagedoor/browser-kit/stored';
import { defineBackground } from 'wxt/utils/define-background';

// The agent itself runs in the side panel, and so only while the user has that open.
export default defineBackground(() => {
  keepStorageFromPages();
  void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
});
