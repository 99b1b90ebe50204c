import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { AssistantModelMessage } from 'ai';

export interface Call {
  readonly id: string;
  readonly name: string;
  readonly input: unknown;
  /** Its source, and the site and element that it is aimed at. */
  readonly from?: string;
  readonly on?: string;
  readonly state: 'waiting' | 'asking' | 'running' | 'done' | 'failed' | 'denied' | 'interrupted' | 'skipped';
  readonly result?: CallToolResult;
}

/** One request to the model, and the calls that it asked for. */
export interface Step {
  readonly kind: 'step';
  readonly text: string;
  readonly calls: readonly Call[];
  /** The model's whole message, which it wants back unchanged. A step that was cut short has none. */
  readonly said?: AssistantModelMessage;
}

export interface End {
  readonly kind: 'end';
  readonly reason: 'finished' | 'step-limit' | 'stopped' | 'error';
  readonly message?: string;
}

export type Transcript = readonly ({ readonly kind: 'user'; readonly text: string } | Step | End)[];

const CUT_SHORT: Partial<Record<Call['state'], Call['state']>> = {
  waiting: 'skipped',
  asking: 'skipped',
  running: 'interrupted',
};

/** With its last turn ended, if it is not. That is also how one reads whose panel was closed in the middle. */
export function ended(transcript: Transcript, end: Omit<End, 'kind'> = { reason: 'stopped' }): Transcript {
  if (transcript.length === 0 || transcript.at(-1)?.kind === 'end') return transcript;
  const settled = transcript.map((entry) =>
    entry.kind === 'step'
      ? {
          ...entry,
          calls: entry.calls.map((call) => ({ ...call, state: CUT_SHORT[call.state] ?? call.state })),
        }
      : entry,
  );
  return [...settled, { kind: 'end', ...end }];
}

export function textOf({ content, structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'resource' && 'text' in part.resource) return part.resource.text;
    return part.type === 'resource_link' ? part.uri : `(${part.type})`;
  });
  return parts.length === 0 && structuredContent ? JSON.stringify(structuredContent) : parts.join('\n');
}

/** Of the kinds that models take and that can hold no script. */
export function imagesIn(result: CallToolResult | undefined): { data: string; mimeType: string }[] {
  return (result?.content ?? []).flatMap((part) =>
    part.type === 'image' && /^image\/(png|jpeg|webp|gif)$/.test(part.mimeType) ? [part] : [],
  );
}
