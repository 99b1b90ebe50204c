export function isLoopback({ hostname }: URL): boolean {
  return /^((.+\.)?localhost\.?|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(hostname);
}

/** The address of a server, as someone typed or pasted it. */
export function readAddress(typed: string): string {
  const url = URL.parse(typed.trim());
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error('The address must start with https:// or http://.');
  if (url.username !== '' || url.password !== '')
    throw new Error('The address may not hold a name or a password. Put them in a header.');
  return url.href;
}

/** One `Name: value` a line. */
export function readHeaders(typed: string): [string, string][] {
  return typed.split(/\r\n?|\n/).flatMap((line, index): [string, string][] => {
    if (line.trim() === '') return [];
    const [, name, value] = /^([\w!#$%&'*+.^`|~-]+)\s*:\s*([ -~]+)$/.exec(line.trim()) ?? [];
    if (name === undefined || value === undefined)
      throw new Error(`Line ${index + 1} of the headers is not “Name: value” in plain ASCII.`);
    return [[name, value]];
  });
}
