import { userEvent } from '@testing-library/user-event';
import { find, isShown, type Which } from './elements';
import { markdownOf } from './markdown';
import { snapshotOf } from './snapshot';

export interface Outcome {
  readonly text?: string;
  readonly error?: string;
}

// It sends the events that a person would cause, and does what the browser then does. Timers crawl in a hidden tab.
const user = (): ReturnType<typeof userEvent.setup> => userEvent.setup({ delay: null });

function usable(which: Which): HTMLElement {
  const element = find(which) as HTMLElement;
  if (element.matches(':disabled')) throw new Error('That element is disabled.');
  element.scrollIntoView({ block: 'nearest' });
  return element;
}

async function enter(element: HTMLElement, value: string): Promise<void> {
  if (element instanceof HTMLSelectElement) {
    const option =
      [...element.options].find(({ label }) => label === value) ??
      [...element.options].find((one) => one.value === value);
    if (!option) throw new Error('The list has no such option.');
    return user().selectOptions(element, option);
  }
  if (element.matches('[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]')) {
    if (value !== 'true' && value !== 'false') throw new Error('That element takes true or false.');
    if (element.matches(':checked, [aria-checked=true]') !== (value === 'true')) await user().click(element);
    return;
  }
  if (
    element instanceof HTMLInputElement &&
    /^(date|time|datetime-local|month|week|color|range)$/.test(element.type)
  ) {
    element.value = value;
    if (element.value !== value)
      throw new Error(`A field of the type ${element.type} does not take that value.`);
    for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true }));
    return;
  }
  const hands = user();
  await hands.clear(element);
  if (value !== '') await hands.paste(value);
}

const rootOf = ({ selector }: Which): Element =>
  selector === undefined ? document.body : find({ selector });

export const actions = {
  read: (which: Which) => markdownOf(rootOf(which)),
  snapshot: (which: Which) => snapshotOf(rootOf(which)).join('\n'),
  shows: ({ selector = 'body', text = '' }: { selector?: string; text?: string }) =>
    String(
      [...document.querySelectorAll<HTMLElement>(selector)].some(
        (one) =>
          isShown(one) &&
          (text === '' || one.innerText.replace(/\s+/g, ' ').includes(text.replace(/\s+/g, ' '))),
      ),
    ),
  async click(which: Which): Promise<string> {
    await user().click(usable(which));
    return 'It was clicked.';
  },
  async fill({ value, ...which }: Which & { value: string }): Promise<string> {
    await enter(usable(which), value);
    return 'It was filled in.';
  },
  async keyboard({ text = '', key, ...which }: Which & { text?: string; key?: string }): Promise<string> {
    if (text === '' && key === undefined) throw new Error('Give text or key.');
    if ((which.ref ?? which.selector) !== undefined) usable(which).focus();
    const held =
      key
        ?.replace(/\bCtrl\b/, 'Control')
        .replace(/\bSpace$/, ' ')
        .split('+') ?? [];
    const last = held.pop();
    const stroke =
      last === undefined
        ? ''
        : [
            ...held.map((one) => `{${one}>}`),
            last.length === 1 ? last : `{${last}}`,
            ...held.map((one) => `{/${one}}`),
          ].join('');
    // Doubling a bracket makes it plain text.
    await user().keyboard(text.replace(/[{[]/g, '$&$&') + stroke);
    return 'It was typed.';
  },
};

export type Actions = typeof actions;

/** What is thrown in a page does not reach the extension, so it is returned. */
export async function perform(action: keyof Actions, input: never): Promise<Outcome> {
  try {
    return { text: await actions[action](input) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}
