import { command, query } from '@stagedoor/gate';
import { olderThan } from '@stagedoor/journal';
import { Id, listOf, notFound, Nothing, paging, Time, toPage } from '@stagedoor/kernel';
import { MoreThan } from 'typeorm';
import { z } from 'zod';
import { personIn } from '../person/person';
import { SessionRow } from './session.tables';
import { sessionKeyOf, Sessions } from './sessions';

const Device = z.object({
  id: z.string(),
  device: z.string(),
  address: z.string(),
  startedAt: Time,
  seenAt: Time,
  current: z.boolean(),
});

const listDevices = query({
  name: 'device_list',
  title: 'List signed-in devices',
  summary: 'List the browsers in which you are signed in.',
  input: z.strictObject(paging),
  output: listOf(Device),
  guard: 'no-channel',
  callers: ['person'],
  async handle(page, { db, work, person, browser }) {
    const { lockouts } = await personIn(work, person);
    const live = { person, lockouts: lockouts.length, awaitsCode: false, expiresAt: MoreThan(work.now) };
    const sessions: Readonly<SessionRow>[] = await db.find(SessionRow, olderThan(page, live));
    const devices = sessions.map((session) => ({
      ...session,
      startedAt: session.startedAt.toISOString(),
      seenAt: session.seenAt.toISOString(),
      current: session.digest === sessionKeyOf(browser),
    }));
    return toPage(devices, page.limit);
  },
});

const signDeviceOut = command({
  name: 'device_sign_out',
  title: 'Sign a device out',
  summary: 'Sign one of your devices out or, with none named, all but this one.',
  input: z.strictObject({ device: Id.optional() }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ device: id }, { db, work, use, person, browser }) {
    if (id === undefined) use(Sessions).endOthers(work, browser, person);
    else if (await db.existsBy(SessionRow, { id, person })) work.write((tx) => tx.delete(SessionRow, { id }));
    else throw notFound('device');
    return {};
  },
});

export const deviceOperations = [listDevices, signDeviceOut];
