import type { Area } from '@stagedoor/gate';
import { AccountsModule } from './accounts.module';
import { channels } from './channel/channel';
import { createChannel, listChannels } from './channel/channel.operations';
import { membersView } from './channel/channel.view';
import { people } from './person/person';
import { listLoginConnections } from './person/person.operations';
import { peopleView } from './person/person.view';
import { PasswordRow } from './sign-in/passwords';
import { confirmIdentity, endSession, getSession, startSession } from './sign-in/session.operations';
import { ConfirmationRow, SessionRow } from './sign-in/session.tables';
import { instance } from './setup/instance';
import { completeSetup } from './setup/setup.operations';

export { channels, giveRole, switchFeature } from './channel/channel';
export { seatsOf } from './channel/seats';
export { people } from './person/person';
export { registerPerson } from './person/registration';
export { SetupLink } from './setup/setup-link';
export { Sessions } from './sign-in/sessions';

export const accounts: Area = {
  module: AccountsModule,
  operations: [
    completeSetup,
    getSession,
    startSession,
    endSession,
    confirmIdentity,
    createChannel,
    listChannels,
    listLoginConnections,
  ],
  events: [...instance.events, ...people.events, ...channels.events],
  projections: [peopleView, membersView],
  tables: [PasswordRow, SessionRow, ConfirmationRow],
};
