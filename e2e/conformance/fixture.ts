import { CLIENT_CAPABILITIES_META_KEY, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { pause } from '@stagedoor/testing/eventually';
import { Upstream } from '@stagedoor/testing/upstream';

// What the suite's scenarios say that a server must offer.
const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const text = (words) => ({ type: 'text', text: words });
const image = { type: 'image', data: PIXEL, mimeType: 'image/png' };
const embedded = (uri) => ({
  type: 'resource',
  resource: { uri, mimeType: 'text/plain', text: 'Embedded.' },
});
const result = (...content) => ({ content });
const conversation = (...parts) => ({ messages: parts.map((content) => ({ role: 'user', content })) });

const form = (field, type = 'string') => ({
  method: 'elicitation/create',
  params: {
    message: `Your ${field}?`,
    requestedSchema: { type: 'object', properties: { [field]: { type } }, required: [field] },
  },
});
const sample = {
  method: 'sampling/createMessage',
  params: { messages: conversation(text('Say something.')).messages, maxTokens: 50 },
};
const roots = { method: 'roots/list', params: {} };
const ask = (inputRequests, requestState?) => ({ resultType: 'input_required', inputRequests, requestState });

/** Asks until it has every answer, and then gives its result. */
const asking =
  (requests, done, state?) =>
  (_, { mcpReq }) =>
    Object.keys(requests).every((key) => mcpReq.inputResponses?.[key]) && mcpReq.requestState() === state
      ? done
      : ask(requests, state);

const thrice =
  (act) =>
  async (_, { mcpReq }) => {
    for (const step of [0, 50, 100]) await act(mcpReq, step).then(() => pause(50));
    return result(text('Done.'));
  };
const logging = thrice((request, step) => request.log('info', `At ${step}.`));

const TOOLS = {
  test_simple_text: () => result(text('This is a simple text response for testing.')),
  test_image_content: () => result(image),
  test_audio_content: () => result({ type: 'audio', data: 'UklGRgQAAABXQVZF', mimeType: 'audio/wav' }),
  test_embedded_resource: () => result(embedded('test://embedded-resource')),
  test_multiple_content_types: () =>
    result(text('Several:'), image, embedded('test://mixed-content-resource')),
  test_error_handling: () => ({ ...result(text('This tool always fails.')), isError: true }),
  test_tool_with_logging: logging,
  test_logging_tool: logging,
  test_tool_with_progress: thrice(async ({ notify, _meta: { progressToken } = {} }, progress) => {
    if (progressToken !== undefined)
      await notify({ method: 'notifications/progress', params: { progressToken, progress, total: 100 } });
  }),
  test_missing_capability: asking({ answer: sample }, result(text('Sampled.'))),
  test_streaming_elicitation: () => result(text('Streamed.')),
  test_input_required_result_elicitation: asking({ user_name: form('name') }, result(text('Hello!'))),
  test_input_required_result_sampling: asking({ capital_question: sample }, result(text('Sampled.'))),
  test_input_required_result_list_roots: asking({ client_roots: roots }, result(text('Rooted.'))),
  test_input_required_result_request_state: asking(
    { confirm: form('ok', 'boolean') },
    result(text('state-ok')),
    'state',
  ),
  test_input_required_result_tampered_state: asking(
    { confirm: form('ok', 'boolean') },
    result(text('state-ok')),
    'state',
  ),
  test_input_required_result_multiple_inputs: asking(
    { user_name: form('name'), greeting: sample, client_roots: roots },
    result(text('All three.')),
    'state',
  ),
  test_input_required_result_multi_round: (_, { mcpReq }) =>
    ({ one: ask({ step2: form('color') }, 'two'), two: result(text('Both.')) })[mcpReq.requestState()] ??
    ask({ step1: form('name') }, 'one'),
  test_input_required_result_capabilities: (_, { mcpReq }) => {
    const { sampling, elicitation } = mcpReq.envelope[CLIENT_CAPABILITIES_META_KEY];
    return ask({ ...(sampling && { sample }), ...(elicitation && { name: form('name') }) });
  },
};

const PROMPTS = {
  test_simple_prompt: () => conversation(text('This is a simple prompt for testing.')),
  test_prompt_with_arguments: ({ arg1, arg2 }) =>
    conversation(text(`Prompt with arguments: arg1='${arg1}', arg2='${arg2}'`)),
  test_prompt_with_embedded_resource: ({ resourceUri }) =>
    conversation(embedded(resourceUri), text('Read it.')),
  test_prompt_with_image: () => conversation(image, text('Look at it.')),
  test_input_required_result_prompt: asking(
    { user_context: form('context') },
    conversation(text('With context.')),
  ),
};

const RESOURCES = {
  'test://static-text': { mimeType: 'text/plain', text: 'This is the content of the static text resource.' },
  'test://static-binary': { mimeType: 'image/png', blob: PIXEL },
};

export async function startFixture() {
  const upstream = await Upstream.start('new');
  const described = (names) => names.map((name) => ({ name, description: name }));
  const prompts = Object.keys(PROMPTS);
  const changing = (change) => () => {
    change();
    upstream.announce();
    return result(text('Changed.'));
  };
  Object.assign(upstream.calls, TOOLS, {
    // Only a tool that goes changes an app's list: a new one is withheld.
    test_trigger_tool_change: changing(() => upstream.tools.pop()),
    test_trigger_prompt_change: changing(() => prompts.push(`added_${prompts.length}`)),
    spare: () => result(),
  });
  upstream.tools = described(Object.keys(upstream.calls)).map((tool) => ({
    ...tool,
    inputSchema: { type: 'object' },
  }));
  Object.assign(upstream.methods, {
    'prompts/list': () => ({ prompts: described(prompts) }),
    'prompts/get': ({ name, arguments: input = {} }, context) => PROMPTS[name](input, context),
    'completion/complete': () => ({ completion: { values: ['paris'] } }),
    'resources/list': () => ({
      resources: described(Object.keys(RESOURCES)).map((one) => ({ ...one, uri: one.name })),
    }),
    'resources/templates/list': () => ({
      resourceTemplates: [{ name: 'data', uriTemplate: 'test://template/{id}/data' }],
    }),
    'resources/read': ({ uri }) => {
      const id = /^test:\/\/template\/(\w+)\/data$/.exec(uri)?.[1];
      const content =
        RESOURCES[uri] ?? (id && { mimeType: 'application/json', text: JSON.stringify({ id }) });
      if (!content) throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Resource not found', { uri });
      return { contents: [{ uri, ...content }] };
    },
  });
  return upstream;
}
