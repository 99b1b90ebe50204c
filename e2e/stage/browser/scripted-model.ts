import { Receiver } from '@stagedoor/testing/receiver';

const chunk = (delta, finish = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason: finish }] })}\n\n`;

/**
 * An OpenAI-compatible address that plays one move for each request: words, a `[tool, input]`, `{ hang }` to say
 * something and never end, or a function of the request that returns one of those. Out of moves, it says “Done.”
 */
export class ScriptedModel {
  moves = [];
  hungUp = 0;
  receiver: Receiver;

  static async start() {
    const model = new ScriptedModel();
    model.receiver = await Receiver.start(async (_, response) => {
      const planned = model.moves.shift() ?? 'Done.';
      const move = typeof planned === 'function' ? await planned(model.last) : planned;
      response.writeHead(200, { 'Content-Type': 'text/event-stream' });
      if (move.hang) return response.on('close', () => model.hungUp++).write(chunk({ content: move.hang }));
      const call = {
        index: 0,
        id: `call_${model.receiver.requests.length}`,
        type: 'function',
        function: { name: move[0], arguments: JSON.stringify(move[1] ?? {}) },
      };
      const [delta, finish] =
        typeof move === 'string' ? [{ content: move }, 'stop'] : [{ tool_calls: [call] }, 'tool_calls'];
      response.end(`${chunk(delta)}${chunk({}, finish)}data: [DONE]\n\n`);
    });
    return model;
  }

  /** The latest request, with the names of its tools and what the calls of its turn returned. */
  get last() {
    const { messages, tools = [] } = JSON.parse(this.receiver.requests.at(-1).body);
    const turn = messages.findLastIndex(
      ({ role, content }) => role === 'user' && typeof content === 'string',
    );
    const results = messages
      .slice(turn)
      .filter(({ role }) => role === 'tool')
      .map(({ content }) => (content.startsWith('{') ? JSON.parse(content).untrusted : content));
    return { messages, tools: tools.map((tool) => tool.function.name), results };
  }
}
