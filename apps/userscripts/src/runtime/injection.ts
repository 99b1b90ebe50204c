import type { Values } from '../library/shelves';
import { abilitiesOf, runsInPage } from '../script/header';
import { textOf, type Script } from '../script/script';
import { compileRules, covers, expressionIn, normalPattern } from '../script/url-rules';
import { equip, type Equipment } from './in-page/api';
import { launch, relay, sendByEvent, sendToWorker, type Launch } from './in-page/launch';
import { request } from './in-page/request';

const NAMES = `GM, GM_info, GM_getValue, GM_setValue, GM_deleteValue, GM_listValues, GM_addStyle, GM_getResourceText,
  GM_getResourceURL, GM_xmlhttpRequest, GM_registerMenuCommand, GM_unregisterMenuCommand, GM_log`;

export function readsValues({ header }: Script): boolean {
  return abilitiesOf(header).some((ability) => ability === 'getvalue' || ability === 'listvalues');
}

/** A script that must run before the page does cannot wait to be told its values. */
export function carriesValues(script: Script): boolean {
  return readsValues(script) && script.header.runAt === 'document-start';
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
    values: readsValues(script) && !carriesValues(script) ? undefined : values,
  };
  const required = header.require.flatMap((url) => downloads[url] ?? []).map(textOf);
  // In a block of its own, so that a script may declare a name that a library or a grant has.
  const body = `async function ({ ${NAMES} }) {\n${required.join('\n;\n')}\n;return (async function () {\n${code}\n}).call(window); }.bind(window)`;
  const start = call(
    equip,
    equipment,
    send,
    abilities.includes('xmlhttprequest') ? request.toString() : 'undefined',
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
    matches: everywhere ? ['<all_urls>'] : ['https://nowhere.invalid/', ...patterns(header.match)],
    includeGlobs: everywhere
      ? []
      : header.include.flatMap((glob) => [glob, glob.toLowerCase()]).map((glob) => `${glob}*`),
    excludeMatches: patterns(header.excludeMatch),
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
