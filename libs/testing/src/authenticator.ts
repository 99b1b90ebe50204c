import { TOTP } from 'otpauth';
import type { Person } from './person';

/** An authenticator app. */
export class Authenticator {
  recoveryCodes: string[] = [];

  constructor(private readonly secret: string) {}

  /** Turns two-factor on for a person. That uses up the present code, so the next is `code(1)`. */
  static async enrol(person: Person): Promise<Authenticator> {
    await person.confirm();
    const { ticket, secret } = await person.call('authenticator_begin');
    const app = new Authenticator(String(secret));
    app.recoveryCodes = (await person.call('authenticator_add', { ticket, code: app.code() }))
      .recoveryCodes as string[];
    return app;
  }

  code(stepsAhead = 0): string {
    return new TOTP({ secret: this.secret }).generate({ timestamp: Date.now() + stepsAhead * 30_000 });
  }
}
