import { button } from '../steps';
import { AGENT, expect, open } from './fixtures';

/** Stagedoor Agent's settings, and its side panel in a tab. */
export class Agent {
  private constructor(
    readonly settings,
    readonly panel,
    private readonly model,
  ) {}

  static async open(context, model, stepLimit = '20') {
    const settings = await open(context, `chrome-extension://${AGENT}/options.html`);
    await settings.getByLabel('API', { exact: true }).selectOption('OpenAI-compatible');
    await settings.getByLabel('Base address').fill(` ${model.receiver.url('/v1/')} `);
    await settings.getByRole('textbox', { name: 'Model' }).fill('scripted');
    await settings.getByLabel('Step limit').fill(stepLimit);
    await button(settings, 'Save').click();
    await button(settings, 'Dismiss').click();
    await settings.getByRole('tab', { name: 'MCP' }).click();
    return new Agent(settings, await open(context, `chrome-extension://${AGENT}/sidepanel.html`), model);
  }

  card(name: string) {
    return this.settings.getByRole('group', { name });
  }

  async addProvider(id: string) {
    await this.settings.bringToFront();
    await this.settings.getByLabel('The provider’s ID').fill(`  ${id} `);
    await button(this.settings, 'Add extension').click();
    return this.card(id);
  }

  async addServer(name: string, address: string, { transport = 'Streamable HTTP', headers = '' } = {}) {
    await this.settings.bringToFront();
    await this.settings.getByLabel('Name', { exact: true }).fill(name);
    await this.settings.getByLabel('MCP address').fill(address);
    await this.settings.getByLabel('Transport').selectOption(transport);
    await this.settings.getByLabel('Headers').fill(headers);
    await button(this.settings, 'Add server').click();
    return this.card(`${name}, ${address}`);
  }

  async switchOn(card) {
    await expect(card.getByRole('status')).toHaveText('Ready to switch on');
    await card.getByRole('switch').press('Space');
    await expect(card.getByRole('status')).toHaveText('Connected');
  }

  /** Under a test every page has the focus all the time, so coming back has to be said. */
  comeBack() {
    return this.settings.evaluate(() => dispatchEvent(new Event('focus')));
  }

  async begin(...moves) {
    this.model.moves = moves;
    await this.panel.getByLabel('Message').fill('Go on.');
    await button(this.panel, 'Send').click();
    await expect(this.panel.getByLabel('Message')).toBeEmpty();
  }

  /** Waits for the turn's end, and returns what its calls gave the model. */
  async end() {
    await expect(this.panel.getByRole('log')).toHaveText(/Done\.$/);
    await expect(button(this.panel, 'Send')).toBeVisible();
    return this.model.last.results;
  }

  /** A whole turn in a new conversation, in which each call that asks is allowed once. */
  async play(...moves) {
    await this.panel.bringToFront();
    await button(this.panel, 'New conversation').click();
    await expect(this.panel.getByText('What shall it do?')).toBeVisible();
    await this.begin(...moves);
    const [allow, done] = [button(this.panel, 'Allow once'), this.panel.getByText('Done.', { exact: true })];
    for (this.asked = 0; ; this.asked++) {
      await expect(allow.or(done)).toBeVisible();
      if (await done.isVisible()) return this.end();
      await this.panel.bringToFront();
      await allow.click();
    }
  }

  /** How many calls of the latest `play` asked. */
  asked = 0;

  async tools() {
    await this.play();
    return this.model.last.tools;
  }

  tabOf(page) {
    return this.panel.evaluate(
      async (address) => (await chrome.tabs.query({})).find(({ url }) => url === address).id,
      page.url(),
    );
  }
}
