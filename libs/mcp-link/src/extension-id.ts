export function isExtensionId(text: unknown): text is string {
  return typeof text === 'string' && /^[a-p]{32}$/.test(text);
}

/** Another extension's ID, as someone typed or pasted it. */
export function readExtensionId(typed: string, own: string): string {
  const id = typed.trim();
  if (id === own) throw new Error('That is this extension’s own ID. Enter the other extension’s.');
  const stray = /[^a-p]/u.exec(id)?.[0];
  if (stray === undefined && id.length === 32) return id;
  const flaw = stray === undefined ? `has ${id.length}` : `contains “${stray}”`;
  throw new Error(
    `An ID is 32 small letters from a to p, and this ${flaw}. Find it in that extension’s settings, or at chrome://extensions with Developer mode on.`,
  );
}
