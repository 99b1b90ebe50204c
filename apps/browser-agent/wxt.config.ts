import { defineConfig } from 'wxt';

export default defineConfig({
  srcDir: 'src',
  publicDir: 'icons',
  outDir: '../../dist',
  outDirTemplate: 'browser-agent',
  zip: { artifactTemplate: 'browser-agent.zip' },
  imports: false,
  // A page loads its code from disk, so size matters little. Nothing here runs on a server, so "use client" means nothing.
  vite: () => ({
    build: { chunkSizeWarningLimit: 3000, rolldownOptions: { checks: { moduleLevelDirective: false } } },
  }),
  manifest: {
    name: 'Stagedoor Agent',
    description: 'An AI agent in the side panel, with your own key and the MCP tools that you choose.',
    action: { default_title: 'Open Stagedoor Agent' },
    permissions: ['scripting', 'storage', 'unlimitedStorage', 'identity'],
    optional_permissions: ['bookmarks', 'history', 'downloads'],
    host_permissions: ['<all_urls>'],
    // It calls others, and nobody can call it.
    externally_connectable: { ids: [] },
    minimum_chrome_version: '140',
    // A public key, from which Chrome derives an ID that is the same on every machine.
    key: 'MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAp5VXzi7KgLMQ5GaiMqZ3eiSdSE8HG0SDIYBqBLfjGb1IDH1kpCtL5GeLG42FBrHvn9YI/sGKGAMSKpq/CzTlkiLLXWWg8MO5ESS5XBguh9SUfOko23x/nW00r8y8kGzdUj7tpFWeca0c7NrGcUma6fVO4HOn8h7HTljX89iJLGK5SyU26h7PKIPMTZG/k5CzXixpbgXMXoxF9RgPpFVQln8bP1v3XtnnQVU/E323+S1hUyCiBkssJELvpe505yOv3YT+Q1VD4swI+qhTs/CXYRMsDlut+WETgYL935BLsfUGFKUJt2D6aKpl/8t9vBI1YqXW/07IcB4G7aAB+sgUWQIDAQAB',
  },
});
