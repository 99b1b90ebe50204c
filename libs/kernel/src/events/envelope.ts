export type Actor =
  | { readonly kind: 'system' | 'visitor' | 'person' }
  | { readonly kind: 'app'; readonly app: string }
  | {
      readonly kind: 'automation';
      readonly automation: string;
      readonly run: string;
      readonly sponsors: readonly string[];
      /** Whether a test event set it off. */
      readonly test?: true;
    }
  | {
      readonly kind: 'bot';
      readonly rule: string;
      readonly sponsors: readonly string[];
      readonly test?: true;
    };

/** Who acted, for whom, through what and where. */
export interface Origin {
  readonly actor: Actor;
  /** The person on whose behalf it happened. */
  readonly person: string | null;
  readonly connection: string | null;
  readonly channel: string | null;
}

/** What every event carries besides its own data. */
export interface Envelope extends Origin {
  readonly at: Date;
  /** Shared by everything that one call or job recorded. */
  readonly call: string;
}
