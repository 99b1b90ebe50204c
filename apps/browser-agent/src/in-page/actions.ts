import { userEvent } from '@testing-library/user-event';
import { find, isShown, type Which } from './elements';
import { markdownOf } from './markdown';
import { snapshotOf, wordsFor } from './snapshot';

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
    if (value === 'false' && element.matches('[type=radio], [role=radio]'))
      throw new Error('Choose another radio button instead.');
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
  if (
    (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) &&
    element.value !== value
  )
    throw new Error(
      `The field did not take the value as it was given. It now holds ${element.value.length} characters.`,
    );
}

/** For the keyboard, to which a single bracket begins a key's name. */
const plain = (text: string): string => text.replace(/[{[]/g, '$&$&');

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
  describe: (which: Which) => wordsFor(find(which)),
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
    if ((which.ref ?? which.selector) !== undefined) {
      const element = usable(which);
      element.focus();
      if ((element.getRootNode() as Document).activeElement !== element)
        throw new Error('That element cannot take the focus.');
    }
    const held =
      key
        ?.replace(/\bCtrl\b/, 'Control')
        .replace(/\bSpace$/, ' ')
        .split(/\+(?=.)/) ?? [];
    const last = held.pop() ?? '';
    const stroke = [
      ...held.map((one) => `{${one}>}`),
      last.length > 1 ? `{${last}}` : plain(last),
      ...held.map((one) => `{/${one}}`),
    ].join('');
    await user().keyboard(plain(text) + stroke);
    return 'It was typed.';
  },
};

export type Actions = typeof actions;

/** What is thrown in a page does not reach the extension, so it is returned. */
export async function perform(action: keyof Actions, input: unknown): Promise<Outcome> {
  try {
    return { text: await (actions[action] as (input: unknown) => string | Promise<string>)(input) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}
