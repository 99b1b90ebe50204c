export const PASSWORD = 'correct horse battery';

export type Json = Record<string, unknown>;

/** The token of the first link in a text. */
export function tokenOf(text: string): string {
  return /[?&]token=([\w-]+)/.exec(text)?.[1] ?? '';
}

/** Someone with a browser: it keeps cookies, and follows no redirect by itself. */
export class Person {
  id = '';
  email = '';
  private readonly cookies = new Map<string, string>();

  constructor(readonly origin: string) {}

  /** Makes the first account with a set-up link. */
  static async setUp(link: string): Promise<Person> {
    const { origin, searchParams } = new URL(link);
    const admin = new Person(origin);
    admin.email = 'admin@example.com';
    const details = {
      token: searchParams.get('token'),
      name: 'Admin',
      email: admin.email,
      password: PASSWORD,
    };
    admin.id = String((await admin.call('setup_complete', details)).id);
    return admin;
  }

  async fetch(
    path: string,
    init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
  ): Promise<Response> {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(new URL(path, this.origin), {
      redirect: 'manual',
      ...init,
      headers: { cookie, ...init.headers },
    });
    for (const line of response.headers.getSetCookie()) {
      const [, name = '', value = ''] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return response;
  }

  post(operation: string, body: string): Promise<Response> {
    const headers = { origin: this.origin, 'content-type': 'application/json' };
    return this.fetch(`/api/${operation}`, { method: 'POST', headers, body });
  }

  /** Resolves with the output, or rejects with an error that has the problem's fields. */
  async call(operation: string, input: object = {}): Promise<Json> {
    const response = await this.post(operation, JSON.stringify(input));
    const answer = (await response.json()) as Json;
    if (!response.ok) throw Object.assign(new Error(String(answer.detail)), answer);
    return answer;
  }

  async list(operation: string, input: object = {}): Promise<Json[]> {
    return (await this.call(operation, input)).items as Json[];
  }

  /** Confirms their identity, for account changes or for one consent request. */
  async confirm(request?: string): Promise<void> {
    await this.call('identity_confirm', { request, password: PASSWORD });
  }

  async signIn(password = PASSWORD): Promise<Json> {
    return this.call('session_start', { email: this.email, password });
  }

  /** The same person in another browser, not yet signed in. */
  elsewhere(): Person {
    return Object.assign(new Person(this.origin), { id: this.id, email: this.email });
  }

  async invite(guest: Person, channel: string, role: string): Promise<void> {
    const { link } = await this.call('invitation_create', { channel, role });
    await guest.call('invitation_accept', { token: tokenOf(String(link)) });
  }

  async createChannel(name = 'Night Owls'): Promise<string> {
    return String((await this.call('channel_create', { name })).id);
  }
}
