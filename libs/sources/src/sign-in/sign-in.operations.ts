import { command, Settings, type CallContext } from '@stagedoor/gate';
import { Nothing, pages } from '@stagedoor/kernel';
import { z } from 'zod';
import { whichSource } from '../source/adding';
import { Endpoints } from '../source/endpoint';
import { InspectionRow, NO_LISTINGS } from '../source/inspection';
import { Inspector } from '../source/inspector';
import { sourceIn, sources, type Source } from '../source/source';
import { SignInRequired } from '../source/source.events';
import { SignInRow, SignIns } from './sign-ins';

const guard = { permission: 'channel:read', feature: 'feature:sources' } as const;

/** The first sign-in changes how the source is used by all, so it is a manager's. */
function requireManagerIfFirst({ inspector }: Source, { demand }: CallContext): void {
  if (inspector === null) demand([{ right: 'sources:manage', neededBy: 'The first sign-in to a source' }]);
}

const beginSignIn = command({
  name: 'source_sign_in_begin',
  title: 'Sign in to a source',
  summary: 'Get the address at which you sign in to a source with your own account.',
  input: z.strictObject(whichSource),
  output: z.object({ url: z.string() }),
  guard,
  guardNote: '`sources:manage` for a source’s first sign-in.',
  callers: ['person'],
  async handle({ channel, source: id }, context) {
    const { work, use, person } = context;
    const source = await sourceIn(work, channel, id);
    requireManagerIfFirst(source, context);
    const redirect = `${use(Settings).publicUrl}${pages.sourceReturn}/${id}`;
    return {
      url: await use(SignIns).begin(work, { source: id, person }, await use(Endpoints).httpOf(id), redirect),
    };
  },
});

const finishSignIn = command({
  name: 'source_sign_in_finish',
  title: 'Come back from a source',
  summary: 'Finish `source_sign_in_begin` with the query that the browser was sent back with.',
  input: z.strictObject({ ...whichSource, query: z.string().max(10_000) }),
  output: Nothing,
  guard,
  callers: ['person'],
  async handle({ channel, source: id, query: answer }, context) {
    const { work, use, once, person } = context;
    const source = await sourceIn(work, channel, id);
    requireManagerIfFirst(source, context);
    const inspection = await once('finish', async () => {
      const endpoint = await use(Endpoints).httpOf(id);
      await use(SignIns).finish({ source: id, person }, endpoint, new URLSearchParams(answer));
      return use(Inspector).look(id, endpoint, person);
    });
    if (source.inspector === null) await work.change(sources, id, () => [SignInRequired({})]);
    await use(Inspector).note(work, id, person, inspection);
    return {};
  },
});

const signOut = command({
  name: 'source_sign_out',
  title: 'Sign out of a source',
  summary: 'Forget your tokens for a source. Your apps can no longer use it.',
  input: z.strictObject(whichSource),
  output: Nothing,
  guard,
  callers: ['person'],
  async handle({ channel, source }, { work, person }) {
    await sourceIn(work, channel, source);
    work.write(async (db) => {
      await db.delete(SignInRow, { source, person });
      const forgotten = {
        status: 'needs_sign_in',
        detail: 'The person who listed its tools has signed out.',
        listings: JSON.stringify(NO_LISTINGS),
      } as const;
      await db.update(InspectionRow, { source, person }, forgotten);
    });
    return {};
  },
});

export const signInOperations = [beginSignIn, finishSignIn, signOut];
