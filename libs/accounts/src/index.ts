import type { Area } from '@stagedoor/gate';
import { AccountsModule } from './accounts.module';
import { channels } from './channel/channel';
import { listChannels } from './channel/channel-list.operation';
import { channelOperations } from './channel/channel.operations';
import { membersView } from './channel/channel.view';
import { featureOperations } from './channel/feature.operations';
import { invitationOperations } from './invitation/invitation.operations';
import { InvitationRow } from './invitation/invitations';
import { signUpOperations } from './invitation/sign-up.operations';
import { listHeldLinks } from './mail/mail.operations';
import { MailRow } from './mail/mailer';
import { notices } from './notice/notice';
import { noticeOperations } from './notice/notice.operations';
import { noticesView } from './notice/notice.view';
import { passwordOperations } from './password/password.operations';
import { PasswordRow } from './password/passwords';
import { peopleAdminOperations } from './person/admin.operations';
import { deleteAccount } from './person/deletion.operation';
import { emailOperations } from './person/email.operations';
import { people } from './person/person';
import { personOperations } from './person/person.operations';
import { peopleView } from './person/person.view';
import { platformOperations } from './platform/platform.operations';
import { providerOperations } from './platform/provider.operations';
import { ProviderSecretRow } from './platform/providers';
import { instance } from './setup/instance';
import { completeSetup } from './setup/setup.operations';
import { deviceOperations } from './sign-in/device.operations';
import { sessionOperations } from './sign-in/session.operations';
import { ConfirmationRow, SessionRow } from './sign-in/session.tables';
import { signInEvents } from './sign-in/sign-in.events';
import { SpentTicketRow } from './sign-in/tickets';
import { memberOperations } from './team/member.operations';
import { roleOperations } from './team/role.operations';
import { twoFactorOperations } from './two-factor/two-factor.operations';
import { AuthenticatorRow, PasskeyRow, RecoveryCodeRow } from './two-factor/two-factor.tables';

export { channels } from './channel/channel';
export { AppsPaused, AppsResumed, ChannelDeleted, MemberLeft, MemberRemoved } from './channel/channel.events';
export { channelIn, hasFeature, seatsOf } from './channel/seats';
export { trySmtp } from './mail/smtp';
export { Notifier, type Message } from './notice/notifier';
export { resetPage } from './password/reset-link';
export { people, personIn } from './person/person';
export { PasswordReset, PersonDeleted, PersonDisabled } from './person/person.events';
export { PersonRow } from './person/person.view';
export { registerPerson } from './person/registration';

export { SetupLink } from './setup/setup-link';
export { Confirmations } from './sign-in/confirmations';
export { Email } from './sign-in/credentials';
export { Sessions } from './sign-in/sessions';
export { TicketKind } from './sign-in/tickets';

export const accounts: Area = {
  module: AccountsModule,
  operations: [
    completeSetup,
    ...signUpOperations,
    ...sessionOperations,
    ...passwordOperations,
    ...twoFactorOperations,
    ...platformOperations,
    ...deviceOperations,
    ...emailOperations,
    listChannels,
    ...personOperations,
    deleteAccount,
    ...noticeOperations,
    ...channelOperations,
    ...featureOperations,
    ...memberOperations,
    ...roleOperations,
    ...invitationOperations,
    ...peopleAdminOperations,
    ...providerOperations,
    listHeldLinks,
  ],
  events: [...instance.events, ...people.events, ...signInEvents, ...channels.events, ...notices.events],
  projections: [peopleView, membersView, noticesView],
  tables: [
    AuthenticatorRow,
    ConfirmationRow,
    InvitationRow,
    MailRow,
    PasskeyRow,
    PasswordRow,
    ProviderSecretRow,
    RecoveryCodeRow,
    SessionRow,
    SpentTicketRow,
  ],
};
