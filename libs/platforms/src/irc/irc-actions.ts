import { randomUUID } from 'node:crypto';
import type { Client, Line } from 'irc-framework';
import type { Actions, Viewer } from '../chat-platform';
import { PlatformFault } from '../fault';
import { BAN_LIST, isError, Orders, reasonOf } from './orders';
import type { Ranks } from './ranks';

/** What would make a mask match more than one nick, or a line say more than one thing. */
const NOT_A_NICK = /[\s\p{Cc}*?!@,]|^[:$#&~]/u;

const NOT_AN_OPERATOR = '482';
/** Either is the answer to kicking someone who is not there. */
const ABSENT = ['401', '441'];

/** A ban is on the nick. A timeout is the same ban without the kick, so that the viewer reads on and cannot write. */
export function ircActions(client: Client, room: string, ranks: Ranks): Partial<Actions> {
  const orders = new Orders(client);
  const give = async (...commands: string[][]): Promise<Line[]> => {
    const heard = await orders.give(...commands);
    const error = heard.find((line) => isError(line) && !ABSENT.includes(line.command));
    if (error?.command === NOT_AN_OPERATOR)
      throw new PlatformFault(
        'refused',
        `${client.user.nick} is not an operator of ${room}. Give it +o there.`,
      );
    if (error) throw new PlatformFault('refused', `The IRC server refused: ${reasonOf(error)}.`);
    return heard;
  };
  /** Says whether that changed anything, which is when the server repeats it. */
  const setBan = async (mode: '+b' | '-b', { id }: Viewer): Promise<boolean> => {
    if (NOT_A_NICK.test(id)) throw new PlatformFault('not_found', 'That is not a nick.');
    if (mode === '+b' && (client.caseCompare(id, client.user.nick) || ranks.levelOf(id) === 'moderator'))
      throw new PlatformFault(
        'refused',
        'An operator of the room, or Stagedoor itself, cannot be banned or timed out.',
      );
    const mask = `${id}!*@*`;
    const heard = await give(['MODE', room, mode, mask]);
    return heard.some(
      ({ command, params }) => command === 'MODE' && client.caseCompare(params.at(-1) ?? '', mask),
    );
  };

  return {
    async send({ text }) {
      const [error] = (await orders.give(['PRIVMSG', room, text])).filter(isError);
      if (error)
        throw new PlatformFault('refused', `The IRC server dropped the message: ${reasonOf(error)}.`);
      return { id: randomUUID() };
    },
    async timeout({ viewer }) {
      await setBan('+b', viewer);
      // A voice speaks through a ban.
      if (ranks.levelOf(viewer.id) === 'vip') await give(['MODE', room, '-v', viewer.id]);
    },
    async ban({ viewer, reason = 'Banned' }) {
      await setBan('+b', viewer);
      await give(['KICK', room, viewer.id, reason.slice(0, 80).toWellFormed()]);
    },
    async unban({ viewer }) {
      if (!(await setBan('-b', viewer)))
        throw new PlatformFault('not_found', 'The room has no ban on that nick.');
    },
    async listBans() {
      const masks = (await give(['MODE', room, '+b'])).flatMap(({ command, params }) =>
        command === BAN_LIST ? (params[2] ?? []) : [],
      );
      const nicks = masks
        .flatMap((mask) => /^(.+)!\*@\*$/.exec(mask)?.[1] ?? [])
        .filter((nick) => !NOT_A_NICK.test(nick));
      return nicks.map((name) => ({ viewer: { id: client.caseLower(name), name }, until: null }));
    },
    findViewer: ({ name }) => Promise.resolve({ id: client.caseLower(name), name }),
  };
}
