import type { AllowedHost } from './outbound/addresses';

/** The operator's settings, as far as the libs need them. */
export abstract class Settings {
  abstract readonly version: string;
  /** An origin, with no trailing slash. */
  abstract readonly publicUrl: string;
  abstract readonly secret: string;
  abstract readonly mail: { readonly url: string; readonly from: string } | undefined;
  abstract readonly proxies: readonly AllowedHost[];
  abstract readonly allowHosts: readonly AllowedHost[];
  abstract readonly allowOrigins: readonly string[];
  abstract readonly callsPerMinute: number;
  abstract readonly writesPerMinute: number;
  abstract readonly refreshGraceSeconds: number;
  abstract readonly activityDays: number;
  abstract readonly clientDocuments: boolean;
  abstract readonly pinnedClients: readonly { readonly client_id: string }[];
}
