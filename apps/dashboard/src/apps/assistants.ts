export interface Assistant {
  readonly name: string;
  /** Whether it calls from its maker's servers, and so cannot reach this computer. */
  readonly hosted: boolean;
  readonly steps: readonly { readonly text: string; readonly code?: string }[];
}

const ALLOW = { text: 'Choose the channels and rights on the page that opens, and press Allow.' };

/** How each assistant is given an MCP address. */
export function assistantsFor(address: string): Assistant[] {
  const json = (value: object): string => JSON.stringify(value, null, 2);
  return [
    {
      name: 'Claude Code',
      hosted: false,
      steps: [
        { text: 'In a terminal, run:', code: `claude mcp add --transport http stagedoor ${address}` },
        { text: 'In Claude Code, type /mcp, choose stagedoor, and then Authenticate.' },
        ALLOW,
      ],
    },
    {
      name: 'Claude.ai',
      hosted: true,
      steps: [
        { text: 'Open Customize → Connectors, and choose Add custom connector.' },
        { text: 'Paste the server address, leave the OAuth fields empty, and press Add and then Connect.' },
        ALLOW,
      ],
    },
    {
      name: 'ChatGPT',
      hosted: true,
      steps: [
        { text: 'In Settings → Apps, switch on Developer mode under Advanced settings.' },
        { text: 'Choose Create app, paste the server address, and pick OAuth.' },
        ALLOW,
      ],
    },
    {
      name: 'Grok',
      hosted: true,
      steps: [
        { text: 'Open grok.com/connectors, and choose New Connector and then Custom.' },
        { text: 'Paste the server address.' },
        ALLOW,
      ],
    },
    {
      name: 'Cursor',
      hosted: false,
      steps: [
        {
          text: 'Add this to ~/.cursor/mcp.json:',
          code: json({ mcpServers: { stagedoor: { url: address } } }),
        },
        { text: 'In Cursor’s MCP settings, press Connect next to stagedoor.' },
        ALLOW,
      ],
    },
    {
      name: 'VS Code',
      hosted: false,
      steps: [
        {
          text: 'Run “MCP: Open User Configuration” from the Command Palette, and add:',
          code: json({ servers: { stagedoor: { type: 'http', url: address } } }),
        },
        { text: 'Press Start above the entry, and let VS Code sign in.' },
        ALLOW,
      ],
    },
    {
      name: 'Codex',
      hosted: false,
      steps: [
        { text: 'In a terminal, run:', code: `codex mcp add stagedoor --url ${address}` },
        { text: 'If no browser opens, run:', code: 'codex mcp login stagedoor' },
        ALLOW,
      ],
    },
    {
      name: 'Stagedoor Agent',
      hosted: false,
      steps: [
        {
          text: 'For an agent in Chrome’s side panel, download and unzip this:',
          code: new URL('/browser-agent.zip', address).href,
        },
        {
          text: 'At chrome://extensions, switch on Developer mode, choose Load unpacked, and pick that folder.',
        },
        { text: 'In the agent’s Settings → MCP, add a server with the server address, and press Sign in.' },
        ALLOW,
        { text: 'Look over its tools, and switch the server on.' },
      ],
    },
  ];
}
