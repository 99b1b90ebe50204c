import { Receiver } from '@stagedoor/testing/receiver';

/** Stands in for the Messages API: it calls one tool, and then says what the tool returned. */
export function standInModel(tool: string) {
  return Receiver.start(({ path, body }, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(path)) return response.writeHead(404).end();

    const { messages, tools = [] } = JSON.parse(body);
    const result = messages.flatMap(({ content }) => content).find(({ type }) => type === 'tool_result');
    const calls = !result && tools.some(({ name }) => name === tool);
    const [block, delta] = calls
      ? [
          { type: 'tool_use', id: 'toolu_1', name: tool, input: {} },
          { type: 'input_json_delta', partial_json: '{}' },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text: JSON.stringify(result?.content ?? 'No tool.') },
        ];
    const usage = { input_tokens: 1, output_tokens: 1 };
    const events = [
      {
        type: 'message_start',
        message: { id: 'msg_1', type: 'message', role: 'assistant', content: [], usage },
      },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: calls ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
    response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  });
}
