import { Global, Module } from '@nestjs/common';
import { SourceDirectory, SourceTools } from '@stagedoor/connections';
import { Relay } from '@stagedoor/gate';
import { AppSessions } from './relay/app-sessions';
import { Routes } from './relay/routes';
import { SourceCalls } from './relay/source-calls';
import { SourceRelay } from './relay/source-relay';
import { UnattendedCalls } from './relay/unattended-calls';
import { SignIns } from './sign-in/sign-ins';
import { Dialler } from './source/dialler';
import { Directory } from './source/directory';
import { Endpoints } from './source/endpoint';
import { Inspector } from './source/inspector';
import { Removal } from './source/removal';
import { SessionPool } from './upstream/session-pool';

@Global()
@Module({
  providers: [
    AppSessions,
    Dialler,
    Endpoints,
    Inspector,
    Removal,
    Routes,
    SessionPool,
    SignIns,
    SourceCalls,
    { provide: Relay, useClass: SourceRelay },
    { provide: SourceDirectory, useClass: Directory },
    { provide: SourceTools, useClass: UnattendedCalls },
  ],
  exports: [Relay, SourceDirectory, SourceTools],
})
export class SourcesModule {}
