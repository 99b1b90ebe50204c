import Turndown from 'turndown';
import { gfm } from 'turndown-plugin-gfm';
import { childrenOf, isShown } from './elements';

const LEFT_OUT = /^(script|style|svg|canvas|iframe|textarea|input|select)$/;

/** A copy of what is shown, in a document that loads nothing. */
function copyOf(node: Node, inert: Document): Node[] {
  if (node instanceof Text) return [inert.createTextNode(node.data)];
  if (!(node instanceof Element) || LEFT_OUT.test(node.localName) || !isShown(node)) return [];
  if (node instanceof HTMLImageElement)
    return node.alt === '' ? [] : [inert.createTextNode(`(Image: ${node.alt})`)];
  const copy = inert.importNode(node, false);
  if (node instanceof HTMLAnchorElement && node.href !== '') copy.setAttribute('href', node.href);
  const folded = node instanceof HTMLDetailsElement && !node.open;
  for (const child of folded ? node.querySelectorAll(':scope > summary') : childrenOf(node))
    copy.append(...copyOf(child, inert));
  return node.matches('button, label, summary')
    ? [inert.createTextNode(' '), copy, inert.createTextNode(' ')]
    : [copy];
}

export function markdownOf(root: Element): string {
  const inert = document.implementation.createHTMLDocument();
  const holder = inert.createElement('div');
  holder.append(...copyOf(root, inert));
  const turndown = new Turndown({
    keepReplacement: (content) => `\n\n${content}\n\n`,
    headingStyle: 'atx',
    codeBlockStyle: 'fenced',
    bulletListMarker: '-',
  }).use(gfm);
  // The plug-in fails on a table without rows.
  for (const table of holder.querySelectorAll('table')) if (table.rows.length === 0) table.remove();
  return turndown.turndown(holder);
}
