import { ALL_GROUPS } from '@stagedoor/kernel';
import { connect, type Assistant } from './assistant';
import { eventually } from './eventually';
import type { Json, Person } from './person';
import type { TestServer } from './test-server';

/** A new owner's channel, with an app that has been given some groups. */
export class LiveChannel {
  private constructor(
    readonly owner: Person,
    readonly channel: string,
    readonly assistant: Assistant,
  ) {}

  static async open(server: TestServer, groups: string[] = ALL_GROUPS): Promise<LiveChannel> {
    const { owner, channel } = await server.owner();
    return new LiveChannel(owner, channel, await connect(owner, { channels: [channel], groups }));
  }

  /** A call in this channel by the app. */
  readonly app = (tool: string, input: Json = {}): Promise<Json> =>
    this.assistant.call(tool, { channel: this.channel, ...input });

  /** A call in this channel by its owner. */
  readonly person = (operation: string, input: Json = {}): Promise<Json> =>
    this.owner.call(operation, { channel: this.channel, ...input });

  readonly list = async (operation: string, input: Json = {}): Promise<Json[]> =>
    (await this.person(operation, input)).items as Json[];

  /** Writes in the practice chat, and resolves with the message's id. */
  readonly say = async (text: string, viewer = 'Viewer', level?: string): Promise<unknown> =>
    (await this.person('practice_say', { text, viewer, level })).id;

  /** Creates an automation, by default as the app, and resolves with its id. */
  readonly build = async (graph: Json, by = this.app): Promise<unknown> =>
    (await by('automation_create', { name: 'Bell', ...graph })).id;

  /** Waits until an automation has had exactly so many runs and all are over, and resolves with them, newest first. */
  readonly finished = (automation: unknown, count: number): Promise<Json[]> =>
    eventually(async () => {
      const runs = await this.list('automation_runs', { automation });
      if (runs.length !== count || runs.some(({ status }) => status === 'running'))
        throw new Error(`These are not ${count} finished runs: ${JSON.stringify(runs)}`);
      return runs;
    });

  /** What Stagedoor has posted, the oldest first. */
  readonly posted = async (): Promise<unknown[]> =>
    (await this.list('chat_read', { limit: 200 }))
      .flatMap(({ ours, untrusted }) => (ours ? [(untrusted as Json).text] : []))
      .reverse();
}
