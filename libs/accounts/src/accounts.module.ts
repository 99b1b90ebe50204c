import { Global, Module } from '@nestjs/common';
import { BrowserCallers } from '@stagedoor/gate';
import { SetupLink } from './setup/setup-link';
import { Passwords } from './sign-in/passwords';
import { SessionCallers } from './sign-in/session-callers';
import { Sessions } from './sign-in/sessions';

@Global()
@Module({
  providers: [Passwords, Sessions, SetupLink, { provide: BrowserCallers, useClass: SessionCallers }],
  exports: [BrowserCallers, Sessions],
})
export class AccountsModule {}
