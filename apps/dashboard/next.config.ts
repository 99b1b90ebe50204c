import type { NextConfig } from 'next';

const server = process.env.DEV_SERVER;

const config: NextConfig = {
  // `npm run dev` passes what is not a page on to the server. A build is static files, which the server serves.
  ...(server
    ? { rewrites: () => ({ fallback: [{ source: '/:path*', destination: `${server}/:path*` }] }) }
    : { output: 'export' }),
  // The typecheck target does this, and a newcomer's first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  agentRules: false,
  experimental: { agentUpgrade: false, optimizePackageImports: ['@mantine/core', '@mantine/hooks'] },
};

export default config;
