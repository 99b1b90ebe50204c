import { expressionIn, normalPattern, type UrlRules } from './url-rules';

/** Each tag, in lower case, with its values. */
export type Tags = Partial<Record<string, string[]>>;

const RUN_AT = ['document-start', 'document-end', 'document-idle'] as const;
const INJECT_INTO = ['auto', 'page', 'content'] as const;

/** By what follows `GM_`. */
const ABILITIES = [
  'info',
  'getValue',
  'setValue',
  'deleteValue',
  'listValues',
  'addStyle',
  'getResourceText',
  'getResourceURL',
  'xmlhttpRequest',
  'registerMenuCommand',
  'unregisterMenuCommand',
  'log',
] as const;
export type Ability = (typeof ABILITIES)[number];

const KNOWN_TAGS = new Set(
  `name namespace version description author homepage homepageurl website source supporturl updateurl downloadurl icon
   iconurl icon64 license copyright contributor compatible tag antifeature match include exclude exclude-match run-at
   inject-into noframes require resource connect grant`.split(/\s+/),
);

export interface Header extends UrlRules {
  readonly name: string;
  readonly namespace: string;
  readonly version: string;
  readonly description?: string;
  readonly author?: string;
  readonly homepage?: string;
  readonly updateUrl?: string;
  readonly tags: readonly string[];
  readonly antifeature: readonly string[];
  readonly runAt: (typeof RUN_AT)[number];
  readonly injectInto: (typeof INJECT_INTO)[number];
  readonly noframes: boolean;
  readonly grant: readonly string[];
  readonly connect: readonly string[];
  readonly require: readonly string[];
  readonly resource: readonly { readonly name: string; readonly url: string }[];
}

interface Reading {
  readonly header: Header;
  readonly errors: string[];
  readonly warnings: string[];
}

function abilityOf(grant: string): Ability | undefined {
  return ABILITIES.find(
    (ability) => grant.toLowerCase().replace(/^gm[._]/, '.') === `.${ability.toLowerCase()}`,
  );
}

/** Among the page's own scripts, where it can have no ability that the page could not take from it. */
export function runsInPage({ injectInto, grant }: Header): boolean {
  const needsNoMore = grant.every(
    (one) => ['none', 'unsafeWindow'].includes(one) || abilityOf(one) === 'info',
  );
  return injectInto === 'page' || (injectInto === 'auto' && needsNoMore);
}

/** Either spelling of a grant gives both. */
export function abilitiesOf(header: Header): Ability[] {
  return runsInPage(header) ? [] : header.grant.flatMap((grant) => abilityOf(grant) ?? []);
}

function tagsIn(code: string): Tags | undefined {
  const lines = code.split(/\r\n|[\n\r\u2028\u2029]/).map((line) => line.trim());
  const start = lines.findIndex((line) => /^\/\/\s*==UserScript==$/i.test(line));
  const end = lines.findIndex((line, index) => index > start && /^\/\/\s*==\/UserScript==$/i.test(line));
  if (start < 0 || end < 0) return undefined;
  const tags = new Map<string, string[]>();
  for (const line of lines.slice(start + 1, end)) {
    const [, tag, value = ''] = /^\/\/\s*@(\S+)\s*(.*)$/.exec(line) ?? [];
    if (tag !== undefined) tags.set(tag.toLowerCase(), [...(tags.get(tag.toLowerCase()) ?? []), value]);
  }
  return Object.fromEntries(tags);
}

function isExpression(source: string): boolean {
  try {
    return new RegExp(source) instanceof RegExp;
  } catch {
    return false;
  }
}

function errorsIn({ name, match, excludeMatch, include, exclude }: Header): string[] {
  return [
    ...(name === '' ? ['The header has no @name.'] : []),
    ...[...match, ...excludeMatch]
      .filter((pattern) => normalPattern(pattern) === undefined)
      .map((pattern) => `“${pattern}” is not a match pattern, such as https://*.example.com/*.`),
    ...[...include, ...exclude]
      .filter((rule) => !isExpression(expressionIn(rule) ?? ''))
      .map((rule) => `${rule} is not a regular expression.`),
  ];
}

/** `overrides` replace the header's tags of the same name. */
export function readHeader(code: string, overrides: Tags = {}): Reading {
  const written = tagsIn(code);
  const tags = { ...written, ...overrides };
  const warnings: string[] = [];
  const all = (tag: string): string[] => [...new Set(tags[tag])].filter(Boolean);
  const first = (...names: string[]): string | undefined => names.flatMap(all)[0];
  const translations = (tag: string): string[] => [
    tag,
    `${tag}:en`,
    ...Object.keys(tags).filter((one) => one.startsWith(`${tag}:`)),
  ];
  const oneOf = <Choice extends string>(tag: string, choices: readonly Choice[], usual: Choice): Choice => {
    const value = first(tag)?.toLowerCase() ?? usual;
    const choice = choices.find((one) => one === value);
    if (!choice) warnings.push(`@${tag} ${value} is not known, and is taken as ${usual}.`);
    return choice ?? usual;
  };

  const resource = new Map<string, string>();
  for (const line of all('resource')) {
    const [name = '', url] = line.split(/\s+/);
    if (url === undefined || resource.has(name))
      warnings.push(`@resource ${line} is left out: it needs a name of its own and an address.`);
    else resource.set(name, url);
  }
  const grants = all('grant');
  const header: Header = {
    name: first(...translations('name')) ?? '',
    namespace: first('namespace') ?? '',
    version: first('version') ?? '',
    description: first(...translations('description')),
    author: first('author'),
    homepage: first('homepage', 'homepageurl', 'website'),
    updateUrl: first('updateurl', 'downloadurl'),
    tags: all('tag'),
    antifeature: all('antifeature'),
    match: all('match'),
    include: all('include'),
    exclude: all('exclude'),
    excludeMatch: all('exclude-match'),
    runAt: oneOf('run-at', RUN_AT, 'document-end'),
    injectInto: oneOf('inject-into', INJECT_INTO, 'auto'),
    noframes: (tags.noframes?.length ?? 0) > 0,
    grant: grants.length === 0 || grants.includes('none') ? ['none'] : grants,
    connect: all('connect'),
    require: all('require'),
    resource: [...resource].map(([name, url]) => ({ name, url })),
  };

  if (header.match.length + header.include.length === 0)
    warnings.push('With no @match or @include, it runs on every page.');
  if (!runsInPage(header) && grants.includes('unsafeWindow'))
    warnings.push('Beside other grants, unsafeWindow has the page’s elements but not its variables.');
  if (runsInPage(header) && grants.some((grant) => (abilityOf(grant) ?? 'info') !== 'info'))
    warnings.push('With @grant none or @inject-into page, its other grants do not count.');
  warnings.push(
    ...grants
      .filter((grant) => !['none', 'unsafeWindow'].includes(grant) && !abilityOf(grant))
      .map((grant) => `@grant ${grant} is not supported.`),
    ...Object.keys(tags)
      .filter((tag) => !KNOWN_TAGS.has(tag.split(':')[0] ?? ''))
      .map((tag) => `@${tag} is not supported.`),
    ...header.antifeature.map((antifeature) => `Its author declares: ${antifeature}.`),
  );
  const errors = written
    ? errorsIn(header)
    : ['There is no header between // ==UserScript== and // ==/UserScript==.'];
  return { header, errors, warnings };
}
