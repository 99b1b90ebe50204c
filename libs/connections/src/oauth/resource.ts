import { isOwnOrigin } from '@stagedoor/gate';

/** The one audience of our tokens (RFC 8707). */
export function resourceOf(publicUrl: string): string {
  return `${publicUrl}/mcp`;
}

/** Clients name the server with a slash, a query, a source's namespace or no path at all. Anything else is left for the library to refuse. */
export function canonicalResource(given: string, publicUrl: string): string {
  const url = URL.parse(given);
  const ours =
    url && !url.hash && isOwnOrigin(given, publicUrl) && /^\/(mcp(\/\w+)?\/?)?$/.test(url.pathname);
  return ours ? resourceOf(publicUrl) : given;
}
