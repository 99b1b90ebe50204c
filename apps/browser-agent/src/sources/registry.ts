import { within, withUniqueNames } from '@stagedoor/mcp-link';
import { builtInLine } from '../built-in/built-in';
import { BUILT_INS } from '../built-in/built-ins';
import { remoteLine } from '../remote/remote-line';
import { WebMcpSource } from '../webmcp/webmcp-source';
import { McpSource } from './mcp-source';
import { Observable } from './observable';
import { providerLine } from './provider-line';
import { sourceSettings, type SourceSetting } from './settings';
import type { Offer, Source } from './source';

const [BETWEEN_CHECKS, TO_UPDATE] = [5000, 3000];

export interface Entry {
  readonly setting: SourceSetting;
  readonly source: Source;
}

function sourceFor(setting: SourceSetting): Source {
  const { key } = setting;
  if (setting.kind === 'remote') return new McpSource(key, remoteLine(setting));
  if (setting.kind === 'provider') return new McpSource(key, providerLine(setting.id));
  return BUILT_INS[key] ? new McpSource(key, builtInLine(BUILT_INS[key])) : new WebMcpSource();
}

const signedInAt = (setting: SourceSetting): unknown => setting.kind === 'remote' && setting.signedInAt;

/** Every source of tools, kept in step with the settings. Each page of the extension has one. */
export class Registry {
  readonly entries = new Observable<readonly Entry[]>([]);
  private following: Promise<unknown> = Promise.resolve();
  private checkedAt = -Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    sourceSettings.watch(() => void this.follow());
    addEventListener('focus', () => {
      this.checkSoon();
    });
    document.addEventListener('visibilitychange', () => {
      if (!document.hidden) this.checkSoon();
    });
    void this.follow();
  }

  /** The tools of this moment, under names that differ. `anew` also tries the sources that had failed. */
  async offers(anew: boolean): Promise<Offer[]> {
    const asked = await this.switchedOn();
    const updates = asked.map(({ source }) =>
      anew && source.status.get().state !== 'connected' ? source.check() : source.refresh(),
    );
    // One that is slow is in time for a later step.
    await within(TO_UPDATE, Promise.all(updates)).catch(() => undefined);
    const offers = (await this.switchedOn()).flatMap(({ setting, source }) =>
      source.status.get().offers.map((offer): Offer => ({
        ...offer,
        call: async (input, signal) => {
          if (!(await this.switchedOn()).some((entry) => entry.setting.key === setting.key))
            throw new Error('The user has switched this source off.');
          return offer.call(input, signal);
        },
      })),
    );
    return withUniqueNames(offers);
  }

  async check(key: string): Promise<void> {
    await this.follow();
    await this.entries
      .get()
      .find(({ setting }) => setting.key === key)
      ?.source.check();
  }

  private async switchedOn(): Promise<Entry[]> {
    await this.follow();
    return this.entries.get().filter(({ setting }) => setting.enabled);
  }

  private follow(): Promise<unknown> {
    return (this.following = this.following.then(async () => {
      const before = this.entries.get();
      const after = (await sourceSettings.read()).map((setting) => {
        const known = before.find((entry) => entry.setting.key === setting.key);
        const source = known?.source ?? sourceFor(setting);
        const signedInAnew = known !== undefined && signedInAt(known.setting) !== signedInAt(setting);
        if (signedInAnew || (known?.setting.enabled && !setting.enabled)) source.close();
        if (setting.enabled && (signedInAnew || !known?.setting.enabled)) void source.check();
        return { setting, source };
      });
      for (const { source } of before) if (!after.some((entry) => entry.source === source)) source.close();
      this.entries.set(after);
    }));
  }

  /** The user may have fixed something elsewhere. One that is off is left alone, unless they asked about it here. */
  private checkSoon(): void {
    this.timer ??= setTimeout(
      () => {
        [this.timer, this.checkedAt] = [undefined, Date.now()];
        for (const { source } of this.entries.get())
          if (source.status.get().state !== 'off') void source.check();
      },
      Math.max(0, this.checkedAt + BETWEEN_CHECKS - Date.now()),
    );
  }
}
