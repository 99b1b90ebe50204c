import { isLoopback, parseAllowedHost, type AllowedHost } from '@stagedoor/gate';
import { z } from 'zod';
import { StartError } from '../start-error';

function number(rule: string, holds: (value: number) => boolean): z.ZodType<number, string> {
  return z
    .string()
    .transform((text) => (/^\d*\.?\d+(e\d+)?$/i.test(text) ? Number(text) : NaN))
    .refine((value) => Number.isFinite(value) && holds(value), `must be ${rule}`);
}

/** A `/`, `?` or `#` in a password either spoils the URL or pushes the real host out of its place. */
function isWhole(text: string): boolean {
  // PostgreSQL's URL for a socket has a user and no host.
  const url = URL.parse(text.replace('@/', '@localhost/'));
  if (!url) return false;
  const { password, pathname, search, hash } = url;
  return !`${pathname || search}${hash}`.includes('@') && !/%(?![\da-f]{2})/i.test(password);
}

function address(...schemes: string[]): z.ZodString {
  const starts = schemes.map((scheme) => `${scheme}://`);
  return z
    .string()
    .refine((url) => starts.some((start) => url.startsWith(start)), {
      error: `must start with ${starts.join(' or ')}`,
      abort: true,
    })
    .refine(
      isWhole,
      'must be a URL, with its password percent-encoded: / as %2F, ? as %3F, # as %23 and % as %25',
    );
}

function list<Item>(rule: string, parse: (text: string) => Item | undefined): z.ZodType<Item[], string> {
  return z.string().transform((text, context) =>
    (text.match(/[^\s,]+/g) ?? []).flatMap((entry) => {
      const item = parse(entry);
      if (item === undefined) context.addIssue(`must list ${rule}, which “${entry}” is not`);
      return item === undefined ? [] : [item];
    }),
  );
}

function originOf(text: string): string | undefined {
  const url = URL.parse(text);
  return url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` ? url.origin : undefined;
}

const perMinute = number('a positive number', (value) => value > 0);

const days = number(
  'a whole number from 1 to 36500',
  (count) => Number.isInteger(count) && count >= 1 && count <= 36_500,
);

const PublicUrl = z
  .string()
  .refine(originOf, {
    error: 'must be an origin with no path, such as https://door.example.com',
    abort: true,
  })
  .transform((url) => new URL(url).origin)
  .refine((url) => url.startsWith('https:') || isLoopback(url), 'must be HTTPS, unless it is loopback');

interface Documentation {
  readonly meaning: string;
  /** The default, as it would be typed or in words. */
  readonly otherwise: string;
}

export const documentation = z.registry<Documentation>();

function withDefault<Value>(
  schema: z.ZodType<Value, string>,
  text: string,
  meaning: string,
): z.ZodType<Value> {
  return schema.prefault(text).register(documentation, { meaning, otherwise: text ? `\`${text}\`` : 'none' });
}

function optional<Value>(
  schema: z.ZodType<Value>,
  otherwise: string,
  meaning: string,
): z.ZodType<Value | undefined> {
  return schema.optional().register(documentation, { meaning, otherwise });
}

export const Environment = z.object({
  PORT: withDefault(
    number('a port from 0 to 65535', (port) => Number.isInteger(port) && port <= 65535),
    '4700',
    'The port to listen on. 0 takes a free one.',
  ),
  HOST: withDefault(z.string(), '127.0.0.1', 'The address to listen on.'),
  PUBLIC_URL: optional(
    PublicUrl,
    '`http://localhost:PORT`',
    'The origin at which people and apps reach Stagedoor, and its OAuth issuer. HTTPS unless it is loopback.',
  ),
  DATABASE_URL: optional(address('postgres', 'postgresql'), 'embedded', 'PostgreSQL 15 or later.'),
  REDIS_URL: optional(
    address('redis', 'rediss'),
    'none',
    'Keeps the job queue on Redis, not in the database.',
  ),
  SMTP_URL: optional(
    address('smtp', 'smtps'),
    'none',
    'The mail server. Without it, notices are only in the dashboard, and links are shown to the admin.',
  ),
  STAGEDOOR_MAIL_FROM: optional(
    z.string().regex(/^[^\r\n]*\S@\S[^\r\n]*$/, 'must be an email address'),
    '`stagedoor@` the host of `PUBLIC_URL`',
    'The sender of mail, as an address or as `Name <address>`.',
  ),
  STAGEDOOR_DATA_DIR: optional(
    z.string(),
    'the user’s data folder',
    'Holds the embedded database and its generated secret and, with any database, a copy of the newest seal.',
  ),
  STAGEDOOR_SECRET: optional(
    z.string().min(32, 'must be at least 32 characters'),
    'generated when embedded',
    'The root of all keys, 32 characters or more. Required with `DATABASE_URL`.',
  ),
  STAGEDOOR_ALLOW_HOSTS: withDefault(
    list('host names, addresses or ranges, without a scheme or a port', parseAllowedHost),
    '',
    'Comma-separated private host names, addresses or CIDR ranges that outbound requests may reach.',
  ),
  STAGEDOOR_PROXIES: optional(
    list('addresses or ranges', (text) => {
      const proxy = parseAllowedHost(text);
      return proxy && 'range' in proxy ? proxy : undefined;
    }),
    'loopback, if `PUBLIC_URL` is set',
    'The addresses or CIDR ranges of proxies whose `X-Forwarded-For` and `X-Forwarded-Host` are believed.',
  ),
  STAGEDOOR_ALLOW_ORIGINS: withDefault(
    list('origins such as https://example.com', originOf),
    'https://claude.ai, https://chatgpt.com, https://grok.com',
    'The `Origin` headers that `/mcp` accepts, besides its own, loopback, Stagedoor Agent’s and none.',
  ),
  STAGEDOOR_CALLS_PER_MINUTE: withDefault(perMinute, '600', 'Calls per connection in a sliding minute.'),
  STAGEDOOR_WRITES_PER_MINUTE: withDefault(perMinute, '30', 'Writes per connection in a sliding minute.'),
  STAGEDOOR_REFRESH_GRACE_SECONDS: withDefault(
    number('a number from 1 to 31536000', (seconds) => seconds >= 1 && seconds <= 31_536_000),
    '300',
    'How long a used refresh token returns the same successor. Later reuse ends the connection.',
  ),
  STAGEDOOR_ACTIVITY_DAYS: withDefault(
    days,
    '90',
    'How long calls, refusals, effects and channel events stay on record.',
  ),
  STAGEDOOR_CHAT_DAYS: withDefault(days, '30', 'How long chat is kept.'),
  STAGEDOOR_LOG_LEVEL: withDefault(
    z
      .string()
      .toLowerCase()
      .pipe(z.enum(['warn', 'info'], 'must be warn or info')),
    'warn',
    '`warn` logs what goes wrong, and `info` every request too.',
  ),
  STAGEDOOR_METRICS_TOKEN: optional(
    z.string().regex(/^[!-~]{16,}$/, 'must be at least 16 ASCII characters, without spaces'),
    'none',
    'Opens `/metrics` to requests that carry it as a bearer token.',
  ),
  STAGEDOOR_CLIENT_DOCUMENTS: withDefault(
    z.stringbool({ error: 'must be on or off' }),
    'on',
    'Whether apps may identify themselves by a client ID metadata document. When off, they register instead.',
  ),
  STAGEDOOR_STDIO_SERVERS: optional(
    z.string(),
    'none',
    'A file with the `mcpServers` that may be run as programs, which an admin can then add as sources.',
  ),
  STAGEDOOR_STDIO_PROCESSES: withDefault(
    number('a whole number from 1', (count) => Number.isInteger(count) && count >= 1),
    '16',
    'How many of those programs one server process runs at once.',
  ),
  STAGEDOOR_SOURCE_SECONDS: withDefault(
    number('a number from 1 to 600', (seconds) => seconds >= 1 && seconds <= 600),
    '60',
    'How long a source may take over a call without reporting progress.',
  ),
  STAGEDOOR_SOURCE_IDLE_SECONDS: withDefault(
    number('a number from 1 to 86400', (seconds) => seconds >= 1 && seconds <= 86_400),
    '300',
    'How long an unused session with a source, or its program, is kept.',
  ),
  STAGEDOOR_PINNED_CLIENTS: optional(
    z.string(),
    'none',
    'A JSON file with a list of client ID metadata documents, used in place of fetching them.',
  ),
});

export type Environment = z.output<typeof Environment>;

/** Reads the settings. One that is empty counts as not set. */
export function readEnvironment(variables: NodeJS.ProcessEnv): Environment {
  const given = Object.entries(variables).flatMap(([name, value]) =>
    value?.trim() ? [[name, value.trim()]] : [],
  );
  const { data, error } = Environment.safeParse(Object.fromEntries(given));
  if (error)
    throw new StartError(error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join('\n'));
  if (data.DATABASE_URL !== undefined && data.STAGEDOOR_SECRET === undefined) {
    throw new StartError(
      'STAGEDOOR_SECRET is required with DATABASE_URL. `openssl rand -base64 32` makes one.',
    );
  }
  return data;
}

export function proxiesOf({ STAGEDOOR_PROXIES, PUBLIC_URL }: Environment): AllowedHost[] {
  const loopback = ['127.0.0.0/8', '::1'].flatMap((range) => parseAllowedHost(range) ?? []);
  return STAGEDOOR_PROXIES ?? (PUBLIC_URL === undefined ? [] : loopback);
}

export function publicUrlOf({ PUBLIC_URL }: Environment, port: number): string {
  return PUBLIC_URL ?? new URL(`http://localhost:${port}`).origin;
}
