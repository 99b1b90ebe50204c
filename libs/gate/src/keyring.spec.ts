import { describe, expect, it } from '@jest/globals';
import { Keyring } from './keyring';

const keyring = new Keyring({ secret: 'a'.repeat(32) });
const stranger = new Keyring({ secret: 'b'.repeat(32) });

describe('the keyring', () => {
  it('accepts a signature only for its text, purpose and secret', () => {
    const signature = keyring.sign('setup', 'text');
    expect(keyring.verify('setup', 'text', signature)).toBe(true);
    expect(keyring.verify('setup', 'other', signature)).toBe(false);
    expect(keyring.verify('consent', 'text', signature)).toBe(false);
    expect(keyring.verify('setup', 'text', '')).toBe(false);
    expect(stranger.verify('setup', 'text', signature)).toBe(false);
  });

  it('decrypts only for the same purpose and secret', () => {
    const encrypted = keyring.encrypt('graph', { url: 'https://example.com/é' });
    expect(keyring.decrypt('graph', encrypted)).toEqual({ url: 'https://example.com/é' });
    expect(() => keyring.decrypt('oauth', encrypted)).toThrow('unable to authenticate');
    expect(() => stranger.decrypt('graph', encrypted)).toThrow('unable to authenticate');
  });
});
