import { Global, Module } from '@nestjs/common';
import { AppCallers } from '@stagedoor/gate';
import { ConnectionJobs } from './connection/connection.jobs';
import { ConsentRequests } from './consent/consent-requests';
import { Leftovers } from './leftovers/leftovers';
import { ClientDocuments } from './oauth/client-documents';
import { Grants } from './oauth/grants';
import { OAuthEndpoints } from './oauth/oauth-endpoints';
import { OAuthProvider } from './oauth/oauth-provider';
import { OAuthRecords } from './oauth/records';
import { Rotation } from './oauth/rotation';
import { TokenCallers } from './oauth/token-callers';

@Global()
@Module({
  providers: [
    ClientDocuments,
    ConnectionJobs,
    ConsentRequests,
    Grants,
    Leftovers,
    OAuthEndpoints,
    OAuthProvider,
    OAuthRecords,
    Rotation,
    { provide: AppCallers, useClass: TokenCallers },
  ],
  exports: [AppCallers, Leftovers],
})
export class ConnectionsModule {}
