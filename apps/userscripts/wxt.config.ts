import { defineConfig } from 'wxt';

export default defineConfig({
  srcDir: 'src',
  publicDir: 'icons',
  outDir: '../../dist',
  outDirTemplate: 'userscripts',
  zip: { artifactTemplate: 'userscripts.zip' },
  imports: false,
  // A page loads its code from disk, so size matters little. Nothing here runs on a server, so "use client" means nothing.
  vite: () => ({
    build: { chunkSizeWarningLimit: 3000, rolldownOptions: { checks: { moduleLevelDirective: false } } },
  }),
  manifest: {
    name: 'Stagedoor Userscripts',
    description: 'A userscript manager that an AI agent can use, as far as you let it.',
    permissions: ['userScripts', 'storage', 'unlimitedStorage'],
    host_permissions: ['<all_urls>'],
    // Any extension may knock, and no web page. That grants nothing.
    externally_connectable: { ids: ['*'] },
    minimum_chrome_version: '140',
    // A public key, from which Chrome derives an ID that is the same on every machine.
    key: 'MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAgxsMoWNyHnZe1Yp8JQdE63ZDOKIPaaGum3ItCb3lYCtBIs2TAUMEjKusoIVNzOYXVxfKTbhLn2UIJcJ1rsX5j5fsKpfq6h9EeFcwMRl3ksLaOHfxRhAkwwyCMY9Rk9HQtBh+q0CqKs/sONILb25QYVT7A8qOzPB+DYFH5C0aIIXTICwR/WGUmtfrfkZ8yhbqbVuypB7jIVvfoKjPO5TGgZd2Xk2zSnKQRJKBh0qFVuDUgcbd2VLbG+83aYsmUCp9L41JGXVgfCCttbsw81+szXMRSyAI2Ye6jX0gCnLuMZpVhF08BjLEc+z51lv5emP8x04yZ2ROxDQO7Nzaq5lq3wIDAQAB',
  },
});
