type Area = 'local' | 'session';

/** Something that can be read, and that says when it may have changed. */
export interface Watchable<Value> {
  read(): Promise<Value>;
  /** Returns what ends the watch. */
  watch(listener: () => void): () => void;
}

function watchKeys(area: Area, concerns: (key: string) => boolean, listener: () => void): () => void {
  const filter = (changes: object): void => {
    if (Object.keys(changes).some(concerns)) listener();
  };
  chrome.storage[area].onChanged.addListener(filter);
  return () => {
    chrome.storage[area].onChanged.removeListener(filter);
  };
}

/** One value in the extension's storage. In `session`, it lasts until the browser restarts. */
export class Stored<Value> implements Watchable<Value> {
  constructor(
    private readonly key: string,
    private readonly initial: Value,
    private readonly area: Area = 'local',
  ) {}

  async read(): Promise<Value> {
    return ((await chrome.storage[this.area].get(this.key))[this.key] as Value | undefined) ?? this.initial;
  }

  /** Under a lock that the worker and all pages share, so that no change is lost. */
  update(change: (value: Value) => Value): Promise<Value> {
    return navigator.locks.request(`stored:${this.key}`, async () => {
      const value = change(await this.read());
      await chrome.storage[this.area].set({ [this.key]: value });
      return value;
    });
  }

  async write(value: Value): Promise<void> {
    await this.update(() => value);
  }

  remove(): Promise<void> {
    return navigator.locks.request(`stored:${this.key}`, () => chrome.storage[this.area].remove(this.key));
  }

  watch(listener: () => void): () => void {
    return watchKeys(this.area, (key) => key === this.key, listener);
  }
}

/** Values of one kind, each under a key of its own, so that changing one does not rewrite the rest. */
export class StoredEach<Value, Absent = undefined> implements Watchable<Record<string, Value>> {
  private readonly prefix: string;

  constructor(
    kind: string,
    private readonly absent: Absent,
  ) {
    this.prefix = `${kind}:`;
  }

  of(id: string): Stored<Value | Absent> {
    return new Stored<Value | Absent>(this.prefix + id, this.absent);
  }

  async read(): Promise<Record<string, Value>> {
    const keys = (await chrome.storage.local.getKeys()).filter((key) => key.startsWith(this.prefix));
    const found = await chrome.storage.local.get<Record<string, Value>>(keys);
    return Object.fromEntries(
      Object.entries(found).map(([key, value]) => [key.slice(this.prefix.length), value]),
    );
  }

  watch(listener: () => void): () => void {
    return watchKeys('local', (key) => key.startsWith(this.prefix), listener);
  }
}

/** Otherwise a web page's process, once broken into, could read it. */
export function keepStorageFromPages(): void {
  void chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' });
}
