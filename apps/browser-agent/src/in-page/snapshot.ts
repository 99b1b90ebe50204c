import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import { childrenOf, isShown, refOf } from './elements';

const LISTED =
  /^(heading|link|button|textbox|searchbox|checkbox|radio|switch|combobox|listbox|option|slider|spinbutton|tab|treeitem|menuitem\w*|dialog|alert)$/;

function valueOf(element: Element): string[] {
  if (element instanceof HTMLSelectElement)
    return [
      `value=${JSON.stringify(element.selectedOptions[0]?.label)}`,
      `options=${JSON.stringify([...element.options].map(({ label }) => label))}`,
    ];
  if (
    !(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) ||
    element.value === ''
  )
    return [];
  if (/^(checkbox|radio|submit|button)$/.test(element.type)) return [];
  const secret =
    element.type === 'password' || /password|one-time-code|cc-(number|csc)/.test(element.autocomplete);
  return [secret ? 'filled' : `value=${JSON.stringify(element.value.slice(0, 500))}`];
}

const EDITABLE = 'input, [contenteditable]:not([contenteditable=false])';

function roleOf(element: Element): string {
  return (
    getRole(element) ??
    (element.matches(EDITABLE)
      ? 'textbox'
      : element.matches('summary, [onclick], [tabindex="0"]')
        ? 'button'
        : element.localName)
  );
}

/** Its role and its name. */
export function wordsFor(element: Element): string {
  const name =
    computeAccessibleName(element) ||
    (element.getAttribute('placeholder') ?? (element.matches(EDITABLE) ? '' : element.textContent));
  return `${roleOf(element)} ${JSON.stringify(name.trim().slice(0, 200))}`;
}

function lineFor(element: Element): string | undefined {
  if (!LISTED.test(roleOf(element))) return undefined;
  const states = Object.entries({
    checked: ':checked, [aria-checked=true]',
    disabled: ':disabled, [aria-disabled=true]',
    expanded: '[aria-expanded=true]',
  });
  return [
    `${wordsFor(element)} [ref=${refOf(element)}]`,
    ...valueOf(element),
    ...states.filter(([, selector]) => element.matches(selector)).map(([state]) => state),
  ].join(' ');
}

export function snapshotOf(element: Element, depth = 0): string[] {
  if (!isShown(element)) return [];
  const line = lineFor(element);
  const children =
    element instanceof HTMLSelectElement ? [] : childrenOf(element).filter((node) => node instanceof Element);
  return [
    ...(line === undefined ? [] : [`${'  '.repeat(depth)}- ${line}`]),
    ...children.flatMap((child) => snapshotOf(child, line === undefined ? depth : depth + 1)),
  ];
}
