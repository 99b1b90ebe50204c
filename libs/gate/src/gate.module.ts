import { Global, Module, type DynamicModule } from '@nestjs/common';
import { CallHandler, Gate } from './calls/gate';
import { Limits } from './calls/limits';
import { Pipeline } from './calls/pipeline';
import { Keyring } from './keyring';
import { McpEndpoint } from './mcp/mcp-endpoint';
import { Tools } from './mcp/tools';
import { Catalogue } from './operations/catalogue';
import { Outbound } from './outbound/outbound';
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
        CallHandler,
        Gate,
        Keyring,
        Limits,
        McpEndpoint,
        Outbound,
        Pipeline,
        Tools,
      ],
      exports: [Settings, Catalogue, Gate, Keyring, Outbound],
    };
  }
}
