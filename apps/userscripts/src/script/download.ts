import { messageOf } from '@stagedoor/mcp-link';
import ipaddr from 'ipaddr.js';
import { Failure, MOST_BYTES, type Download } from './script';

const PATIENCE = 15_000;

/** By its name or number alone. A browser does not tell an extension where a name leads. */
export function isPrivateHost(hostname: string): boolean {
  const host = hostname.replace(/^\[|[\].]$/g, '');
  if (ipaddr.isValid(host)) return ipaddr.process(host).range() !== 'unicast';
  return !host.includes('.') || /\.(localhost|local|internal)$/.test(host);
}

export async function bytesOf({ body }: Response, most: number): Promise<Uint8Array> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream): void {
      size += chunk.length;
      if (size > most) throw new Failure('script.tooLarge', `It is larger than ${most / 1024 / 1024} MB.`);
      stream.enqueue(chunk);
    },
  });
  const [reader, chunks] = [body?.pipeThrough(limit).getReader(), [] as Uint8Array[]];
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) chunks.push(read.value);
  return new Blob(chunks as BlobPart[]).bytes();
}

/** Without cookies. An agent may not name this computer or its network. */
export async function download(
  address: string,
  { base, byAgent }: { base?: string; byAgent: boolean },
): Promise<Download> {
  const check = (url: URL | null): URL => {
    if (!url || !/^(https?|data):$/.test(url.protocol))
      throw new Failure('script.sourceRequired', `“${address}” is not an http or https address.`);
    if (byAgent && url.protocol !== 'data:' && isPrivateHost(url.hostname))
      throw new Failure(
        'script.sourceRequired',
        `${url.host} is a private address, from which only the user can install.`,
      );
    return url;
  };
  const url = check(URL.parse(address.trim(), base));
  try {
    const response = await fetch(url, {
      credentials: 'omit',
      cache: 'no-cache',
      signal: AbortSignal.timeout(PATIENCE),
    });
    check(URL.parse(response.url));
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    const type = response.headers.get('content-type') ?? 'application/octet-stream';
    return { url: url.href, type, base64: (await bytesOf(response, MOST_BYTES)).toBase64() };
  } catch (error) {
    throw new Failure(
      error instanceof Failure ? error.code : 'script.downloadFailed',
      `${url.href} could not be downloaded. ${messageOf(error)}`,
    );
  }
}
