import type { Area } from '@stagedoor/gate';
import { connections } from './connection/connection';
import { ConsentDenied, RefreshRepeated } from './connection/connection.events';
import { disconnect, getConnection, listConnections, setWrite } from './connection/connection.operations';
import { connectionsView } from './connection/connection.view';
import { ConnectionsModule } from './connections.module';
import { allowConsent, denyConsent, getConsent } from './consent/consent.operations';
import { listLeftovers } from './leftovers/leftovers.operations';
import { OAuthRow } from './oauth/records';

export { authorityOf, ownConnection } from './connection/authority';
export { connections, keeps } from './connection/connection';
export { Leftovers, type Leftover, type LeftoverKind } from './leftovers/leftovers';
export { OAuthEndpoints } from './oauth/oauth-endpoints';

export const connectedApps: Area = {
  module: ConnectionsModule,
  operations: [
    getConsent,
    allowConsent,
    denyConsent,
    listConnections,
    getConnection,
    setWrite,
    listLeftovers,
    disconnect,
  ],
  events: [...connections.events, ConsentDenied, RefreshRepeated],
  projections: [connectionsView],
  tables: [OAuthRow],
};
