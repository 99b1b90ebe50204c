import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { button, flip } from '../steps';
import { expect, open, USERSCRIPTS } from './fixtures';

export function userscript(name: string, tags: string[], body = '') {
  return [
    '// ==UserScript==',
    ...[`name ${name}`, ...tags].map((tag) => `// @${tag}`),
    '// ==/UserScript==',
    body,
  ].join('\n');
}

export async function allowUserScripts(context, on = true) {
  const page = await open(context, 'chrome://extensions');
  await page.evaluate((change) => chrome.developerPrivate.updateExtensionConfiguration(change), {
    extensionId: USERSCRIPTS,
    userScriptsAccess: on,
  });
  await page.close();
}

/** The page of Stagedoor Userscripts. */
export class Manager {
  private constructor(readonly page) {}

  static async open(context, { allowed = true } = {}) {
    if (allowed) await allowUserScripts(context);
    return new Manager(await open(context, `chrome-extension://${USERSCRIPTS}/options.html`));
  }

  get dialog() {
    return this.page.getByRole('dialog', { name: 'An extension asks for access' });
  }

  async tab(name: string) {
    await this.page.bringToFront();
    await this.page.getByRole('tab', { name }).click();
  }

  row(list: string, text: string) {
    return this.page
      .getByRole('list', { name: list, exact: true })
      .getByRole('listitem')
      .filter({ hasText: text });
  }

  async flip(name: string) {
    await this.tab('Settings');
    await flip(this.page.getByRole('switch', { name }));
  }

  async allow(id: string) {
    await this.tab('Settings');
    await this.page.getByLabel('The agent’s ID').fill(id);
    await this.page.getByLabel('The agent’s ID').press('Enter');
    await expect(this.row('Allowed', id)).toBeVisible();
  }

  async type(code: string) {
    await this.page.getByRole('textbox', { name: 'Code' }).press('ControlOrMeta+a');
    await this.page.keyboard.insertText(code);
    await button(this.page, 'Save').click();
  }

  async write(code: string) {
    await this.tab('Scripts');
    await button(this.page, 'New script').click();
    await this.type(code);
    await button(this.page, 'Dismiss').click();
    await expect(button(this.page, 'Dismiss')).toHaveCount(0);
    await button(this.page, 'Close').click();
  }
}

/** A peer's MCP session with the provider. A result is its JSON, or a refusal's prose. */
export async function sessionOf(peer) {
  const client = new Client({ name: 'peer', version: '1' });
  await client.connect(peer.transportTo(USERSCRIPTS));
  return {
    tools: async () => (await client.listTools()).tools.map(({ name }) => name),
    async call(name: string, input = {}) {
      const [{ text }] = (await client.callTool({ name, arguments: input })).content;
      return text.startsWith('{') ? JSON.parse(text) : text;
    },
  };
}

/** A peer that is allowed in, with writes on. */
export async function writing(context, peer) {
  const manager = await Manager.open(context);
  await manager.allow(peer.id);
  await manager.flip('Allow writes');
  return { manager, session: await sessionOf(peer) };
}

export const titling = (title, ...tags) =>
  userscript('Titler', ['match http://localhost/*', ...tags], `document.title = '${title}';`);
