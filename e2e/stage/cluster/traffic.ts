import { randomUUID } from 'node:crypto';
import { pause } from '@stagedoor/testing/eventually';

/** Calls a tool again and again, each time with other arguments, whatever becomes of the last call. */
export class Traffic {
  /** The arguments of the calls that were answered. */
  readonly answered: object[] = [];
  private running = true;
  private readonly callers;

  constructor(assistant, name: string, field: string, count = 2) {
    const call = async () => {
      const input = { [field]: randomUUID() };
      const message = {
        jsonrpc: '2.0',
        id: input[field],
        method: 'tools/call',
        params: { name, arguments: input },
      };
      const { result } = await (await assistant.post(JSON.stringify(message))).json();
      if (!result.isError) this.answered.push(input);
    };
    this.callers = Array.from({ length: count }, async () => {
      while (this.running) await Promise.allSettled([call(), pause(50)]);
    });
  }

  async stop() {
    this.running = false;
    await Promise.all(this.callers);
  }
}
