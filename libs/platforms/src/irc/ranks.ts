import type { Client } from 'irc-framework';
import type { Level } from '../chat-platform';

const LEVEL_OF_MODE: Readonly<Record<string, Level>> = {
  q: 'moderator',
  a: 'moderator',
  o: 'moderator',
  h: 'moderator',
  v: 'vip',
};

/** Follows who holds which mode in a room. A mode belongs to a presence, so it goes with a part and follows a new nick. */
export class Ranks {
  private readonly modes = new Map<string, Set<string>>();

  constructor(
    private readonly client: Client,
    room: string,
  ) {
    const here = (name: string): boolean => client.caseCompare(name, room);
    const forget = (nick: string): boolean => this.modes.delete(client.caseLower(nick));
    client.on('userlist', ({ channel, users }) => {
      for (const { nick, modes } of here(channel) ? users : [])
        this.modes.set(client.caseLower(nick), new Set(modes));
    });
    client.on('mode', ({ target, modes }) => {
      for (const { mode, param } of here(target) ? modes : []) {
        const [sign, letter = ''] = mode;
        if (param === null || !(letter in LEVEL_OF_MODE)) continue;
        const held = this.modes.get(client.caseLower(param)) ?? new Set();
        if (sign === '+') held.add(letter);
        else held.delete(letter);
        this.modes.set(client.caseLower(param), held);
      }
    });
    client.on('nick', ({ nick, new_nick }) => {
      const held = this.modes.get(client.caseLower(nick));
      forget(nick);
      if (held) this.modes.set(client.caseLower(new_nick), held);
    });
    client.on('join', ({ channel, nick }) => here(channel) && forget(nick));
    client.on('part', ({ channel, nick }) => here(channel) && forget(nick));
    client.on('kick', ({ channel, kicked }) => here(channel) && forget(kicked));
    client.on('quit', ({ nick }) => forget(nick));
  }

  levelOf(nick: string): Level {
    const levels = [...(this.modes.get(this.client.caseLower(nick)) ?? [])].map(
      (mode) => LEVEL_OF_MODE[mode],
    );
    return (['moderator', 'vip'] as const).find((level) => levels.includes(level)) ?? 'viewer';
  }
}
