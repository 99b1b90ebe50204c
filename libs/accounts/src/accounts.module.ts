import { Global, Module } from '@nestjs/common';
import { BrowserCallers } from '@stagedoor/gate';
import { Invitations } from './invitation/invitations';
import { Mailer } from './mail/mailer';
import { Notifier } from './notice/notifier';
import { Passwords } from './password/passwords';
import { SignInProviders } from './platform/providers';
import { SetupLink } from './setup/setup-link';
import { Confirmations } from './sign-in/confirmations';
import { SessionCallers } from './sign-in/session-callers';
import { Sessions } from './sign-in/sessions';
import { Codes } from './two-factor/codes';
import { Passkeys } from './two-factor/passkeys';

@Global()
@Module({
  providers: [
    Codes,
    Confirmations,
    Invitations,
    Mailer,
    Notifier,
    Passkeys,
    Passwords,
    Sessions,
    SetupLink,
    SignInProviders,
    { provide: BrowserCallers, useClass: SessionCallers },
  ],
  exports: [BrowserCallers, Notifier],
})
export class AccountsModule {}
