import { StoredEach } from '@stagedoor/browser-kit/stored';
import { messageOf } from '@stagedoor/mcp-link';
import { Observable } from '../sources/observable';
import type { Registry } from '../sources/registry';
import { askModel } from './ask-model';
import { makeCall, type Decision } from './make-call';
import { modelFor, modelSetting } from './model';
import { ended, type End, type Step, type Transcript } from './transcript';

/** Apart from the transcripts, so that listing them does not read every screenshot. */
export const headings = new StoredEach<{ title: string; at: number }>('heading', undefined);
const transcripts = new StoredEach<Transcript, Transcript>('transcript', []);

export async function deleteConversation(id: string): Promise<void> {
  await Promise.all([headings.of(id).remove(), transcripts.of(id).remove()]);
}

export class Conversation {
  readonly transcript = new Observable<Transcript>([]);
  /** Answers the call that is asking, if one is. */
  decide: (decision: Decision) => void = () => undefined;
  private controller = new AbortController();

  constructor(
    private readonly registry: Registry,
    readonly id: string = crypto.randomUUID(),
  ) {}

  async load(): Promise<this> {
    this.transcript.set(ended(await transcripts.of(this.id).read()));
    return this;
  }

  stop(): void {
    this.controller.abort();
  }

  /** One turn. It throws only if that cannot begin. */
  send(text: string): Promise<void> {
    return navigator.locks.request(`conversation:${this.id}`, { ifAvailable: true }, async (lock) => {
      if (!lock) throw new Error('This conversation is running in another window.');
      const { signal } = (this.controller = new AbortController());
      await this.load();
      await this.keep([...this.transcript.get(), { kind: 'user', text }]);
      await headings
        .of(this.id)
        .update((before) => ({ title: before?.title ?? text.slice(0, 80), at: Date.now() }));
      const end = await this.takeSteps(signal).then(
        (reason) => ({ reason }),
        (error: unknown): Omit<End, 'kind'> =>
          signal.aborted ? { reason: 'stopped' } : { reason: 'error', message: messageOf(error) },
      );
      await this.keep(ended(this.transcript.get(), end));
    });
  }

  private async takeSteps(signal: AbortSignal): Promise<End['reason']> {
    const setting = await modelSetting.read();
    const model = modelFor(setting);
    for (let taken = 0; taken < setting.stepLimit; taken++) {
      const offers = await this.registry.offers(taken === 0);
      signal.throwIfAborted();
      const before = this.transcript.get();
      const onText = (text: string): void => {
        this.transcript.set([...before, { kind: 'step', text, calls: [] }]);
      };
      let step: Step = await askModel({ model, transcript: before, offers, signal, onText });
      await this.keep([...before, step]);
      if (step.calls.length === 0) return 'finished';
      // One after the other: on a page, the order matters.
      for (const [index, call] of step.calls.entries()) {
        signal.throwIfAborted();
        await makeCall(call, {
          offers,
          signal,
          ask: () => this.ask(signal),
          onChange: (change) => {
            step = { ...step, calls: step.calls.with(index, { ...call, ...step.calls[index], ...change }) };
            return this.keep([...before, step]);
          },
        });
      }
    }
    return 'step-limit';
  }

  private ask(signal: AbortSignal): Promise<Decision> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      this.decide = resolve;
      signal.addEventListener('abort', () => {
        reject(new Error('It was stopped.'));
      });
    });
  }

  private keep(transcript: Transcript): Promise<void> {
    this.transcript.set(transcript);
    return transcripts.of(this.id).write(transcript);
  }
}
