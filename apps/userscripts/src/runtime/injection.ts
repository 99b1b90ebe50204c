import type { Values } from '../library/shelves';
import { abilitiesOf, runsInPage } from '../script/header';
import { textOf, type Script } from '../script/script';
import { compileRules, covers, expressionIn, normalPattern } from '../script/url-rules';
import { equip, type Equipment } from './in-page/api';
import { launch, relay, sendByEvent, sendToWorker, type Launch } from './in-page/launch';
import { request } from './in-page/request';

export function readsValues({ header }: Script): boolean {
  return abilitiesOf(header).some((ability) => ability === 'getValue' || ability === 'listValues');
}

/** The text of a call. Each string is code already. */
function call(act: (...args: never[]) => unknown, ...args: (string | object)[]): string {
  return `(${act.toString()})(${args.map((arg) => (typeof arg === 'string' ? arg : JSON.stringify(arg))).join(', ')})`;
}

function textFor(script: Script, values: Values, send: string): string {
  const { id, header, code, downloads } = script;
  const abilities = abilitiesOf(header);
  const { name, version } = chrome.runtime.getManifest();
  const equipment: Equipment = {
    id,
    abilities,
    info: {
      scriptHandler: name,
      version,
      script: { ...header, matches: header.match, includes: header.include, excludes: header.exclude },
    },
    resources: Object.fromEntries(
      header.resource.map((resource) => [resource.name, downloads[resource.url]]),
    ),
    values,
  };
  const required = header.require.flatMap((url) => downloads[url] ?? []).map(textOf);
  // Grants, libraries and the script each have a scope, so that any may declare a name again. The first semicolon keeps a
  // library's "use strict" from being everyone's.
  const names = new Set(['GM', 'GM_info', 'unsafeWindow', ...abilities.map((ability) => `GM_${ability}`)]);
  const inner = `;${required.join('\n;\n')}\n;return (async function () {\n${code}\n}).call(window);`;
  const body = `async ({ ${[...names].join()} }) => (function () {${inner}}).call(window)`;
  const start = call(
    equip,
    equipment,
    send,
    abilities.includes('xmlhttpRequest') ? request.toString() : 'undefined',
    body,
  );
  const place: Launch = { id, rules: compileRules(header) };
  return `${call(launch, place, covers.toString(), send, `() => ${start}`)};\n//# sourceURL=userscript-${id}.js`;
}

/** What Chrome is given for a script. Chrome narrows the pages down, and `launch` has the last word. */
export function injectionsOf(script: Script, values: Values): chrome.userScripts.RegisteredUserScript[] {
  const { id, revision, header } = script;
  const patterns = (written: readonly string[]): string[] =>
    written.flatMap((pattern) => normalPattern(pattern) ?? []);
  const everywhere = header.match.length + header.include.length === 0 || header.include.some(expressionIn);
  const where = {
    // Chrome wants a pattern, and adds what the globs cover to it.
    matches: everywhere
      ? ['<all_urls>']
      : ['https://nowhere.invalid/', ...patterns(header.match).map((pattern) => pattern.replace(/#.*/, ''))],
    includeGlobs: everywhere
      ? []
      : header.include.flatMap((glob) => [glob, glob.toLowerCase()]).map((glob) => `${glob}*`),
    excludeMatches: patterns(header.excludeMatch).filter((pattern) => !pattern.includes('#')),
    allFrames: !header.noframes,
  };
  const runAt = header.runAt.replace('-', '_') as chrome.extensionTypes.RunAt;
  const toWorker = call(sendToWorker, JSON.stringify(id), JSON.stringify(revision));
  if (!runsInPage(header))
    return [{ ...where, id, runAt, worldId: id, js: [{ code: textFor(script, values, toWorker) }] }];
  return [
    {
      ...where,
      id,
      runAt,
      world: 'MAIN',
      js: [{ code: textFor(script, [], call(sendByEvent, JSON.stringify(id))) }],
    },
    {
      ...where,
      id: `${id}:relay`,
      runAt: 'document_start',
      js: [{ code: call(relay, JSON.stringify(id), toWorker) }],
    },
  ];
}
