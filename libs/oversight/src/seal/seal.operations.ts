import { effect, query } from '@stagedoor/gate';
import { Nothing, Time } from '@stagedoor/kernel';
import { z } from 'zod';
import { textOfKey } from './seal';
import { SealStore } from './seal-store';
import { Sealer } from './sealer';
import { verifyDatabase } from './verify-database';

const Verification = z.object({ intact: z.boolean(), finding: z.string() });

export const showSeals = query({
  name: 'admin_seals',
  title: 'Show the seals',
  summary: 'Show the public key, the newest seal and the last verification.',
  input: Nothing,
  output: z.object({
    publicKey: z.string(),
    newest: z.object({ number: z.int(), at: Time }).nullable(),
    verification: Verification.extend({ at: Time }).nullable(),
  }),
  guard: 'admin',
  callers: ['person'],
  async handle(_, { db, use }) {
    const [progress] = await db.query<
      { verification: (z.output<typeof Verification> & { at: string }) | null }[]
    >('SELECT verification FROM oversight_progress');
    return {
      publicKey: textOfKey(use(Sealer).key),
      newest: (await new SealStore(db).newest()) ?? null,
      verification: progress?.verification ?? null,
    };
  },
});

export const verifySeals = effect({
  name: 'admin_verify',
  title: 'Verify the seals',
  summary:
    'Check every seal against the database, as `stagedoor verify` does. A large record takes minutes; admin_seals has the result either way.',
  input: Nothing,
  output: Verification,
  guard: 'admin',
  callers: ['person'],
  readOnly: true,
  handle: (_, { db, use }) => verifyDatabase(db, use(Sealer).key, use(Sealer).copy),
});
