import type { AllowedHost } from './outbound/addresses';

/** An MCP server that the operator lets Stagedoor run. */
export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly cwd: string;
}

/** The operator's settings, as far as the libs need them. */
export abstract class Settings {
  abstract readonly version: string;
  /** An origin, with no trailing slash. */
  abstract readonly publicUrl: string;
  abstract readonly secret: string;
  abstract readonly dataFolder: string;
  abstract readonly mail: { readonly url: string; readonly from: string } | undefined;
  abstract readonly proxies: readonly AllowedHost[];
  abstract readonly allowHosts: readonly AllowedHost[];
  abstract readonly allowOrigins: readonly string[];
  abstract readonly callsPerMinute: number;
  abstract readonly writesPerMinute: number;
  abstract readonly refreshGraceSeconds: number;
  abstract readonly activityDays: number;
  abstract readonly chatDays: number;
  abstract readonly sources: {
    readonly programs: ReadonlyMap<string, Program>;
    readonly processes: number;
    readonly callSeconds: number;
    readonly idleSeconds: number;
  };
  abstract readonly metricsToken: string | undefined;
  abstract readonly clientDocuments: boolean;
  abstract readonly pinnedClients: readonly { readonly client_id: string }[];
}
