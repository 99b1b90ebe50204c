import { messageOf } from '@stagedoor/mcp-link';
import { parse } from 'acorn';
import { download } from './download';
import { readHeader } from './header';
import { Failure, MOST_BYTES, sha256, textOf, type Download, type Source } from './script';

const MOST_DOWNLOADS = 20;

export function syntaxErrorIn(code: string): string | undefined {
  try {
    parse(code, { ecmaVersion: 'latest', allowReturnOutsideFunction: true, allowAwaitOutsideFunction: true });
    return undefined;
  } catch (error) {
    return `SyntaxError: ${messageOf(error)}`;
  }
}

type Draft = Pick<Source, 'code'> & Partial<Pick<Source, 'overrides' | 'sourceUrl' | 'downloads'>>;

/** Checks a script and fetches what it needs, unless it has that already. Nothing is saved. */
export async function prepare(
  { code, overrides = {}, sourceUrl, downloads: had = {} }: Draft,
  byAgent: boolean,
): Promise<Source> {
  if (code.length > MOST_BYTES || new Blob([code]).size > MOST_BYTES)
    throw new Failure('INVALID_INPUT', 'A script has at most 5 MB.');
  const { header, errors, warnings } = readHeader(code, overrides);
  const wanted = [...new Set([...header.require, ...header.resource.map(({ url }) => url)])];
  if (wanted.length > MOST_DOWNLOADS)
    errors.push(`A script has at most ${MOST_DOWNLOADS} of @require and @resource.`);
  if (errors.length > 0) throw new Failure('INVALID_CODE', errors.join(' '), { errors, warnings });

  const kept = new Map(Object.entries(had));
  const downloads = await Promise.all(
    wanted.map(async (url): Promise<[string, Download]> => [
      url,
      kept.get(url) ?? (await download(url, { base: sourceUrl, byAgent })),
    ]),
  );
  for (const [url, file] of downloads.filter(([one]) => header.require.includes(one))) {
    const flaw = syntaxErrorIn(textOf(file));
    if (flaw !== undefined) errors.push(`@require ${url} is not a script. ${flaw}`);
  }
  if (errors.length > 0) throw new Failure('INVALID_CODE', errors.join(' '), { errors, warnings });
  const flaw = syntaxErrorIn(code);
  return {
    code,
    overrides,
    sourceUrl,
    header,
    downloads: Object.fromEntries(downloads),
    codeHash: await sha256(code),
    warnings: flaw === undefined ? warnings : [...warnings, `It will not run. ${flaw}`],
  };
}

export async function prepareFrom(address: string, byAgent: boolean): Promise<Source> {
  const file = await download(address, { byAgent });
  return prepare({ code: textOf(file), sourceUrl: file.url }, byAgent);
}
