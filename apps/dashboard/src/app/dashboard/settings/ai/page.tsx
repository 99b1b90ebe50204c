import type { Metadata } from 'next';

export { AiSettings as default } from '../../../../apps/ai-settings';

export const metadata: Metadata = { title: 'AI & MCP' };
