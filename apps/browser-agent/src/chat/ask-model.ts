import { APICallError, jsonSchema, streamText, type LanguageModel, type ToolSet } from 'ai';
import type { Offer } from '../sources/source';
import { INSTRUCTIONS, promptOf } from './prompt';
import type { Call, Step, Transcript } from './transcript';

interface Question {
  readonly model: LanguageModel;
  readonly transcript: Transcript;
  readonly offers: readonly Offer[];
  readonly signal: AbortSignal;
  readonly onText: (soFar: string) => void;
}

function explained(error: unknown): Error {
  if (!APICallError.isInstance(error))
    return error instanceof Error ? error : new Error(JSON.stringify(error));
  const { url, statusCode, message } = error;
  // To a browser, a redirect that it does not follow has the status 0.
  const hint =
    statusCode === 0 || statusCode === 404
      ? ' Check the model’s name and the base address, which usually ends in /v1.'
      : '';
  return new Error(
    `${url} answered ${statusCode === 0 ? 'with a redirect' : (statusCode ?? 'nothing')}: ${message}.${hint}`,
  );
}

/** One streamed request. The SDK gets no way to run a tool: the calls come back, to be checked first. */
export async function askModel({ model, transcript, offers, signal, onText }: Question): Promise<Step> {
  const tools: ToolSet = Object.fromEntries(
    offers.map(({ name, tool }) => [
      name,
      {
        type: 'dynamic',
        description: tool.description,
        inputSchema: jsonSchema({ properties: {}, ...(tool.inputSchema as object) }),
      },
    ]),
  );
  const reply = streamText({
    model,
    system: INSTRUCTIONS,
    messages: promptOf(transcript),
    tools,
    abortSignal: signal,
    onError: () => undefined,
  });
  let text = '';
  const calls: Call[] = [];
  for await (const part of reply.fullStream) {
    if (part.type === 'error') throw explained(part.error);
    if (part.type === 'text-delta') onText((text += part.text));
    if (part.type === 'tool-call')
      calls.push({ id: part.toolCallId, name: part.toolName, input: part.input, state: 'waiting' });
  }
  signal.throwIfAborted();
  if ((await reply.finishReason) === 'length')
    throw new Error('The model’s answer was cut off at its limit of length.');
  if (text.trim() === '' && calls.length === 0)
    throw new Error(`The model gave no answer (${await reply.finishReason}).`);
  return {
    kind: 'step',
    text,
    calls,
    said: (await reply.response).messages.find((message) => message.role === 'assistant'),
  };
}
