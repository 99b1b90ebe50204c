import { Injectable } from '@nestjs/common';
import { Command, CommandBus, CommandHandler, Query, QueryBus, QueryHandler } from '@nestjs/cqrs';
import type { AnyOperation } from '../operations/catalogue';
import type { Caller } from './caller';
import { Pipeline, type Call, type Output } from './pipeline';

class RunCommand extends Command<Output> {
  constructor(readonly call: Call) {
    super();
  }
}

class RunQuery extends Query<Output> {
  constructor(readonly call: Call) {
    super();
  }
}

@CommandHandler(RunCommand)
@QueryHandler(RunQuery)
export class CallHandler {
  constructor(private readonly pipeline: Pipeline) {}

  execute({ call }: RunCommand | RunQuery): Promise<Output> {
    return this.pipeline.run(call);
  }
}

/** Where every face, and every automation, hands in its calls. */
@Injectable()
export class Gate {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly pipeline: Pipeline,
  ) {}

  recordStray(...stray: Parameters<Pipeline['recordStray']>): Promise<void> {
    return this.pipeline.recordStray(...stray);
  }

  /** Resolves with the operation's output, or rejects with a `Refusal`. */
  async call(operation: AnyOperation, input: unknown, caller: Caller, signal?: AbortSignal): Promise<Output> {
    if (!operation.callers.includes(caller.kind)) {
      throw new Error(`${operation.name} is not open to the caller kind ${caller.kind}.`);
    }
    const call = {
      tool: operation.name,
      arguments: input,
      caller,
      signal,
      resolve: () => Promise.resolve({ operation, input }),
    };
    return operation.kind === 'query'
      ? this.queries.execute(new RunQuery(call))
      : this.commands.execute(new RunCommand(call));
  }

  /** For an effect whose declaration is itself data, and is read inside the fence. */
  relay(call: Call): Promise<Output> {
    return this.commands.execute(new RunCommand(call));
  }
}
