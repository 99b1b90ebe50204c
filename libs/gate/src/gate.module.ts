import { Global, Module, type DynamicModule } from '@nestjs/common';
import { CallHandler, Gate } from './calls/gate';
import { Pipeline } from './calls/pipeline';
import { ChannelEvents } from './channel-events';
import { Metrics } from './health/metrics';
import { Mishaps } from './health/mishaps';
import { Keyring } from './keyring';
import { Budgets } from './limits/budgets';
import { CallLimits } from './limits/call-limits';
import { Crowd } from './limits/crowd';
import { ListenStreams } from './mcp/listen-streams';
import { McpEndpoint } from './mcp/mcp-endpoint';
import { McpServers } from './mcp/mcp-servers';
import { PlainCalls } from './mcp/plain-calls';
import { Tools } from './mcp/tools';
import { UnderWay } from './mcp/under-way';
import { Catalogue } from './operations/catalogue';
import { Outbound } from './outbound/outbound';
import { OutboundStreams } from './outbound/outbound-streams';
import { ApiController } from './rest/api.controller';
import { Settings } from './settings';

@Global()
@Module({})
export class GateModule {
  static forRoot(settings: Settings, catalogue: Catalogue): DynamicModule {
    return {
      module: GateModule,
      controllers: [ApiController],
      providers: [
        { provide: Settings, useValue: settings },
        { provide: Catalogue, useValue: catalogue },
        Budgets,
        CallHandler,
        CallLimits,
        ChannelEvents,
        Crowd,
        Gate,
        Keyring,
        ListenStreams,
        McpEndpoint,
        McpServers,
        Metrics,
        Mishaps,
        Outbound,
        OutboundStreams,
        Pipeline,
        PlainCalls,
        Tools,
        UnderWay,
      ],
      exports: [
        Settings,
        Budgets,
        Catalogue,
        ChannelEvents,
        Crowd,
        Gate,
        Keyring,
        Metrics,
        Mishaps,
        Outbound,
        OutboundStreams,
      ],
    };
  }
}
