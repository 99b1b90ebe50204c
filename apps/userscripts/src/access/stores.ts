import { Stored } from '@stagedoor/browser-kit/stored';
import { CLOSED } from './access';

export const access = new Stored('access', CLOSED);

/** The callers for which the user chose Later. */
export const putOff = new Stored<string[]>('put-off', [], 'session');
