/** Where a script runs, as its header says. */
export interface UrlRules {
  readonly match: readonly string[];
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly excludeMatch: readonly string[];
}

/** The same as sources of regular expressions. Each may fit an address with its fragment or without. */
export interface CompiledRules {
  readonly yes: string[];
  readonly no: string[];
}

const PATTERN =
  /^(\*|http\*|https?|file):\/\/(\*|(?:\*\.)?(?:[^/*:\s@?#]+|\[[\da-f:]+\]))?(:(?:\d+|\*))?(\/.*)$/i;

function wild(text: string): string {
  return text.replace(/[\\^$.+?()[\]{}|]/g, '\\$&').replace(/\*+/g, '.*');
}

/** A match pattern as Chrome wants it, if it is one. */
export function normalPattern(pattern: string): string | undefined {
  if (pattern === '<all_urls>') return pattern;
  const [, scheme = '', host = '', port = '', path] = PATTERN.exec(pattern) ?? [];
  if (path === undefined || (scheme === 'file') !== (host === '')) return undefined;
  const [, star = '', domain = ''] = /^(\*\.?)?(.*)$/.exec(host) ?? [];
  const name = domain && URL.parse(`http://${domain}`)?.hostname;
  if (name === undefined) return undefined;
  const encoded = path.replace(/[^!-~]+/gu, (run) => encodeURI(run.toWellFormed()));
  return `${scheme.toLowerCase().replace('http*', '*')}://${star}${name}${port}${encoded}`;
}

function compilePattern(pattern: string): string {
  const [, scheme, host = '', port = ':*', path = ''] = PATTERN.exec(normalPattern(pattern) ?? '') ?? [];
  if (scheme === undefined) return '^(https?|file):';
  const name =
    host === '*' ? '[^/]+' : host.startsWith('*.') ? `([^/]+\\.)?${wild(host.slice(2))}` : wild(host);
  const ports = port === ':*' ? '(:\\d+)?' : [':80', ':443'].includes(port) ? `(${port})?` : port;
  return `^${scheme === '*' ? 'https?' : scheme}://${name}${ports}${wild(path)}$`;
}

/** The source of an `@include` or `@exclude` that is written between slashes. */
export function expressionIn(rule: string): string | undefined {
  return /^\/(.+)\/i?$/.exec(rule)?.[1];
}

function compileGlob(glob: string): string {
  const expression = expressionIn(glob);
  if (expression !== undefined) return expression;
  // Before the path a star stays in the host, or `https://*.example.com/*` would cover any site that names it in a link.
  const [, scheme, host = '', rest = ''] = /^([\w*]+):\/\/([^/]+)(\/.*)$/.exec(glob) ?? [];
  if (scheme === undefined) return `^${wild(glob)}$`;
  return `^${wild(`${scheme}://${host}`).replaceAll('.*', '[^/]*')}${wild(rest)}$`;
}

/** A script with no rule runs everywhere. */
export function compileRules({ match, include, exclude, excludeMatch }: UrlRules): CompiledRules {
  const yes = [...match.map(compilePattern), ...include.map(compileGlob)];
  return {
    yes: yes.length > 0 ? yes : [compilePattern('<all_urls>')],
    no: [...excludeMatch.map(compilePattern), ...exclude.map(compileGlob)],
  };
}

/** This also runs in pages, from its text, so it refers to nothing outside itself. */
export function covers({ yes, no }: CompiledRules, url: string): boolean {
  const fits = (source: string): boolean =>
    [url, url.replace(/#.*/, '')].some((address) => new RegExp(source, 'i').test(address));
  return yes.some(fits) && !no.some(fits);
}
