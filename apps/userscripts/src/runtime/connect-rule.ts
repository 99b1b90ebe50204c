/** Whether `@connect` lets a script that runs on a page reach an address. A domain covers its subdomains. */
export function mayConnect(allowed: readonly string[], target: URL, page: string | undefined): boolean {
  if (!/^https?:$/.test(target.protocol)) return false;
  // The script could fetch that by itself.
  if (target.origin === URL.parse(page ?? '')?.origin) return true;
  return allowed.some((entry) => {
    if (entry === '*') return true;
    if (entry === 'self') return target.hostname === URL.parse(page ?? '')?.hostname;
    const named = URL.parse(`http://${entry.replace(/^(\w+:\/\/)?(\*\.)?/, '')}`);
    if (!named || (named.port !== '' && named.port !== (target.port || '443'))) return false;
    return `.${target.hostname}`.endsWith(`.${named.hostname}`);
  });
}
