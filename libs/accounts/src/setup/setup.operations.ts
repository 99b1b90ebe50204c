import { command } from '@stagedoor/gate';
import { Name } from '@stagedoor/kernel';
import { z } from 'zod';
import { Mailer } from '../mail/mailer';
import { sendVerification } from '../person/email';
import { registerPerson } from '../person/registration';
import { Email, NewPassword } from '../sign-in/credentials';
import { Sessions } from '../sign-in/sessions';
import { instance, INSTANCE, setUp } from './instance';
import { SetupLink } from './setup-link';

export const completeSetup = command({
  name: 'setup_complete',
  title: 'Create the first account',
  summary: 'Create the admin’s account with the token of the set-up link, and sign in.',
  input: z.strictObject({
    token: z.string().trim().max(200),
    name: Name,
    email: Email,
    password: NewPassword,
  }),
  output: z.object({ id: z.string() }),
  guard: 'no-channel',
  callers: ['visitor', 'person'],
  async handle({ token, ...details }, context) {
    const { work, use, browser } = context;
    use(SetupLink).check(token);
    const id = await registerPerson(work, { ...details, admin: true });
    await work.change(instance, INSTANCE, setUp);
    await use(Sessions).start(work, browser, id, 'link');
    if (use(Mailer).canSend) await sendVerification(context, id, details.email);
    return { id };
  },
});
