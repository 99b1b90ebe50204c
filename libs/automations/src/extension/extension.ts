import type { Work } from '@stagedoor/journal';
import { DAY, erasable, event, later, notFound, type Decider, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

export const RESTORABLE_DAYS = 30;

/** The ids of what it added to the channel, each under its name in the manifest. */
const Parts = z.object({
  automations: z.record(z.string(), z.string()),
  widgets: z.record(z.string(), z.string()),
});
export type Parts = z.output<typeof Parts>;

const sealed = erasable(z.string(), '');

export const ExtensionInstalled = event(
  'ExtensionInstalled',
  'An extension was installed in a channel, or upgraded or restored there with its data.',
  { package: z.string(), title: z.string(), manifest: sealed, settings: sealed, parts: Parts },
);
export const ExtensionConfigured = event('ExtensionConfigured', 'An extension got other settings.', {
  settings: sealed,
  parts: Parts,
});
export const ExtensionUninstalled = event(
  'ExtensionUninstalled',
  'An extension was uninstalled. Its data can be restored for a time.',
  {},
);
export const ExtensionErased = event('ExtensionErased', 'An extension’s data and settings were erased.', {});

export const ExtensionCarriedOver = event(
  'ExtensionCarriedOver',
  'An extension went from the connection that installed it to the one that replaced that.',
  {},
);

const events = [
  ExtensionCarriedOver,
  ExtensionInstalled,
  ExtensionConfigured,
  ExtensionUninstalled,
  ExtensionErased,
];

export interface Extension {
  readonly channel: string;
  readonly package: string;
  readonly title: string;
  readonly status: 'installed' | 'uninstalled' | 'erased';
  /** As it was when it was installed. Encrypted, as its settings are. */
  readonly manifest: string;
  readonly settings: string;
  readonly parts: Parts;
  /** The connection that installed it, if an app did. */
  readonly installer: string | null;
  /** The connections that have written its settings since a person last saved them. */
  readonly setBy: readonly string[];
  readonly restorableUntil: Date | null;
}

export const NO_PARTS: Parts = { automations: {}, widgets: {} };

export const extensions: Decider<Extension, EventOf<typeof events>> = {
  name: 'extension',
  events,
  evolve(extension, { type, data, channel, connection, at }) {
    const earlier = extension?.setBy ?? [];
    const setBy = connection === null ? earlier : [...new Set([...earlier, connection])];
    if (type === 'ExtensionInstalled')
      return {
        ...data,
        channel: channel ?? '',
        status: 'installed',
        setBy,
        installer: extension?.status === 'installed' ? extension.installer : connection,
        restorableUntil: null,
      };
    if (!extension) return undefined;
    switch (type) {
      case 'ExtensionConfigured':
        return { ...extension, ...data, setBy: connection === null ? [] : setBy };
      case 'ExtensionCarriedOver':
        return { ...extension, installer: connection };
      case 'ExtensionUninstalled':
        return {
          ...extension,
          status: 'uninstalled',
          parts: NO_PARTS,
          restorableUntil: later(at, RESTORABLE_DAYS * DAY),
        };
      case 'ExtensionErased':
        return {
          ...extension,
          status: 'erased',
          parts: NO_PARTS,
          manifest: '',
          settings: '',
          restorableUntil: null,
        };
    }
  },
};

/** Whether it is installed or can still be restored. */
export function isPresent({ status, restorableUntil }: Extension, at: Date): boolean {
  return status === 'installed' || (restorableUntil !== null && restorableUntil > at);
}

/** An id from another channel reads as not found. */
export async function extensionIn(
  work: Work,
  channel: string,
  id: string,
  status: Extension['status'] = 'installed',
): Promise<Extension> {
  const extension = await work.load(extensions, id);
  if (extension?.channel !== channel || extension.status !== status || !isPresent(extension, work.now))
    throw notFound(
      status === 'installed'
        ? 'extension installed in this channel'
        : `extension that was uninstalled here in the last ${RESTORABLE_DAYS} days`,
    );
  return extension;
}
