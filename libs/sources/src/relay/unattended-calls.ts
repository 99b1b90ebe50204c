import { isInputRequiredResult, ProtocolError } from '@modelcontextprotocol/client';
import { Injectable } from '@nestjs/common';
import type { SourceTools, UnattendedCall } from '@stagedoor/connections';
import type { Caller } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { Refusal, SECOND, type Need } from '@stagedoor/kernel';
import { classOf, RIGHT_OF_CLASS, sources, type Pin } from '../source/source';
import { Routes } from './routes';
import { SourceCalls, toolErrand } from './source-calls';

/** Within the time after which a run counts its step as lost. */
const PATIENCE = 25 * SECOND;

/** Nobody is there to hear of progress, or to answer a question. */
const UNHEARD = {
  notify: () => Promise.resolve(),
  log: () => Promise.resolve(),
  requestState: () => undefined,
};

@Injectable()
export class UnattendedCalls implements SourceTools {
  constructor(
    private readonly routes: Routes,
    private readonly calls: SourceCalls,
  ) {}

  async needOf(work: Work, channel: string, tool: string): Promise<Need | undefined> {
    const route = await this.routes.toTool(tool, undefined);
    const source = route && (await work.load(sources, route.id));
    if (!route || source?.channel !== channel) return undefined;
    const kind = classOf(source, route.pin.name);
    return kind === 'hidden' ? undefined : { right: RIGHT_OF_CLASS[kind], source: route.id };
  }

  async call({ tool, input, party, person }: UnattendedCall, caller: Caller): Promise<string> {
    const route: { id: string; pin: Pin } | undefined = await this.routes.toTool(tool, undefined);
    if (!route) throw new Refusal('not_found', 'The channel does not offer this tool.');
    const exchange = {
      caller: { ...caller, connection: party },
      request: UNHEARD,
      signal: AbortSignal.timeout(PATIENCE),
    };
    // What the source says of a failure can quote what a viewer wrote, so it stays out of the run's history.
    const failed = new Refusal('effect_failed', 'The tool answered with an error.');
    const result = await this.calls
      .pass({ ...toolErrand(route.id, route.pin, input), person }, exchange)
      .catch((error: unknown) => {
        throw error instanceof ProtocolError ? failed : error;
      });
    if (isInputRequiredResult(result))
      throw new Refusal('effect_failed', 'The tool asked a question, which an automation cannot answer.');
    if (result.isError) throw failed;
    return result.content.flatMap((part) => (part.type === 'text' ? part.text : [])).join(' ');
  }
}
