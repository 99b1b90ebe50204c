import { Mishaps, query, SIGN_IN_STEPS, type SignInStep } from '@stagedoor/gate';
import { Nothing, Time } from '@stagedoor/kernel';
import { z } from 'zod';

const failure = {
  reason: z.string().describe('That of the latest failure.'),
  count: z.int(),
  at: Time,
};

export const showHealth = query({
  name: 'admin_health',
  title: 'Show what has failed',
  summary: 'List the jobs that failed in the last week, and the steps at which apps failed to sign in.',
  input: Nothing,
  output: z.object({
    jobs: z.array(z.object({ job: z.string(), ...failure })),
    signIns: z.array(
      z.object({ app: z.string().describe('Its own claim.'), step: z.enum(SIGN_IN_STEPS), ...failure }),
    ),
  }),
  guard: 'admin',
  callers: ['person'],
  async handle(_, { use }) {
    const [jobs, signIns] = await Promise.all([use(Mishaps).latest('job'), use(Mishaps).latest('sign-in')]);
    return {
      jobs: jobs.map((one) => ({ ...one, job: one.subject, at: one.at.toISOString() })),
      signIns: signIns.map((one) => ({
        ...one,
        app: one.subject,
        step: one.step as SignInStep,
        at: one.at.toISOString(),
      })),
    };
  },
});
