import type { Area } from '@stagedoor/gate';
import { apps } from './app/app';
import { appOperations } from './app/app.operations';
import { verifiedLists } from './app/verified-list';
import { channelAppOperations } from './connection/channel-apps.operations';
import { connections } from './connection/connection';
import { ConsentDenied, RefreshRepeated } from './connection/connection.events';
import { connectionOperations } from './connection/connection.operations';
import { connectionsView } from './connection/connection.view';
import { reachOperations } from './connection/reach.operations';
import { restraintOperations } from './connection/restraint.operations';
import { ConnectionsModule } from './connections.module';
import { consentOperations } from './consent/consent.operations';
import { leftoverOperations } from './leftovers/leftovers.operations';
import { OAuthRow } from './oauth/records';

export { authorityOf, connectionIn, isDistrusted, ownConnection, standing } from './connection/authority';
export { connections } from './connection/connection';

export type { Leftover } from './leftovers/leftover';
export { Leftovers } from './leftovers/leftovers';
export { SourceTools, type UnattendedCall } from './sponsored/source-tools';
export { Undoing, type StandingEffect, type UndoableKind } from './leftovers/undoing';
export { ConnectionExpired, ConnectionRevoked, ConsentGiven } from './connection/connection.events';
export { ConnectionRow } from './connection/connection.view';
export { SourceDirectory, type SourceOnOffer } from './consent/source-directory';
export { backingOf, backingOfCause, type Backing } from './sponsored/backing';
export { isOwn, sponsoredKind, type Sponsored } from './sponsored/sponsored';
export { SponsoredStore, SponsoredSummary } from './sponsored/sponsored-store';
export { change, keep, remove, setEnabled } from './sponsored/sponsored.rules';
export { sponsoredView } from './sponsored/sponsored.view';
export { Sponsorships } from './sponsored/sponsorships';
export { OAuthEndpoints } from './oauth/oauth-endpoints';

export const connectedApps: Area = {
  module: ConnectionsModule,
  operations: [
    ...consentOperations,
    ...connectionOperations,
    ...reachOperations,
    ...restraintOperations,
    ...leftoverOperations,
    ...channelAppOperations,
    ...appOperations,
  ],
  events: [...connections.events, ConsentDenied, RefreshRepeated, ...apps.events, ...verifiedLists.events],
  projections: [connectionsView],
  tables: [OAuthRow],
};
