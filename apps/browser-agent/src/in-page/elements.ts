export interface Which {
  readonly ref?: string;
  readonly selector?: string;
}

const [refs, elements] = [new WeakMap<Element, string>(), new Map<string, WeakRef<Element>>()];
/** So that a ref from the page before does not fit something on this one. */
const prefix = crypto.getRandomValues(new Uint8Array(2)).toHex();

export function refOf(element: Element): string {
  const ref = refs.get(element) ?? `${prefix}-${elements.size + 1}`;
  refs.set(element, ref);
  elements.set(ref, new WeakRef(element));
  return ref;
}

export function isShown(element: Element): boolean {
  return (
    element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === 'contents'
  );
}

/** As they are rendered: through open shadow roots and their slots. */
export function childrenOf(element: Element): Node[] {
  const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return slotted.length > 0 ? slotted : [...(element.shadowRoot ?? element).childNodes];
}

export function find({ ref, selector }: Which): Element {
  if (ref !== undefined) {
    const element = elements.get(ref)?.deref();
    if (!element?.isConnected)
      throw new Error('That ref is not on the page any more. Take a new page_snapshot.');
    return element;
  }
  if (selector === undefined) throw new Error('Give ref or selector.');
  const [element, ...more] = [...document.querySelectorAll(selector)].filter(isShown);
  if (!element) throw new Error('Nothing that is shown fits that selector.');
  if (more.length > 0)
    throw new Error(`${more.length + 1} elements fit that selector. Use a narrower one, or a ref.`);
  return element;
}
