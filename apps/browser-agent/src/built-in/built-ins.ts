import { browser } from './browser';
import type { BuiltIn } from './built-in';
import { page } from './page';
import { bookmarks, downloads, history } from './records';

/** By the keys of their settings. */
export const BUILT_INS: Record<string, BuiltIn> = { browser, page, bookmarks, history, downloads };
