import { Global, Module } from '@nestjs/common';
import { AppCallers } from '@stagedoor/gate';
import { ConsentRequests } from './consent/consent-requests';
import { Cascade } from './ending/cascade';
import { Incidents } from './ending/incidents';
import { Restorations } from './ending/restorations';
import { Warnings } from './ending/warnings';
import { Leftovers } from './leftovers/leftovers';
import { Undoing } from './leftovers/undoing';
import { ClientDocuments } from './oauth/client-documents';
import { Grants } from './oauth/grants';
import { OAuthEndpoints } from './oauth/oauth-endpoints';
import { OAuthProvider } from './oauth/oauth-provider';
import { OAuthRecords } from './oauth/records';
import { Registrations } from './oauth/registrations';
import { Rotation } from './oauth/rotation';
import { TokenCallers } from './oauth/token-callers';
import { Sponsorships } from './sponsored/sponsorships';

@Global()
@Module({
  providers: [
    Undoing,
    Cascade,
    ClientDocuments,
    Incidents,
    Registrations,
    Restorations,
    Warnings,
    ConsentRequests,
    Grants,
    Leftovers,
    OAuthEndpoints,
    OAuthProvider,
    OAuthRecords,
    Rotation,
    Sponsorships,
    { provide: AppCallers, useClass: TokenCallers },
  ],
  exports: [Leftovers, Undoing, AppCallers, Sponsorships],
})
export class ConnectionsModule {}
