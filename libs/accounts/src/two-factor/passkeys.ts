import { Injectable } from '@nestjs/common';
import type { AuthenticationResponseJSON, RegistrationResponseJSON } from '@simplewebauthn/server';
import { Keyring, Settings } from '@stagedoor/gate';
import { refuseDuplicate, type Work } from '@stagedoor/journal';
import { MINUTE, Refusal } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { personIn, type Person } from '../person/person';
import { TicketKind } from '../sign-in/tickets';
import { PasskeyRow } from './two-factor.tables';

/** The browser's `PublicKeyCredential` as JSON. The library judges the rest. */
export const PasskeyAnswer = z.looseObject({ id: z.string().max(1400) });
type Answer = z.output<typeof PasskeyAnswer>;

const challenges = new TicketKind<object>('passkey', 5 * MINUTE, 'That took too long. Try again.');

/** It is large, and many a server never needs it. */
function webauthn(): Promise<typeof import('@simplewebauthn/server')> {
  return import('@simplewebauthn/server');
}

/** Each passkey is discoverable and verifies its user, so it is both factors by itself. */
@Injectable()
export class Passkeys {
  private readonly rpID: string;

  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    private readonly settings: Settings,
  ) {
    this.rpID = new URL(settings.publicUrl).hostname;
  }

  async creationOptions(person: string, { name, email }: Person): Promise<object> {
    const existing = await this.database.manager.findBy(PasskeyRow, { person });
    const { generateRegistrationOptions } = await webauthn();
    return generateRegistrationOptions({
      rpID: this.rpID,
      rpName: 'Stagedoor',
      userID: new TextEncoder().encode(person),
      userName: email ?? name,
      userDisplayName: name,
      challenge: challenges.issue(this.keyring, {}),
      excludeCredentials: existing.map(({ credential }) => ({ id: credential })),
      authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
    });
  }

  async requestOptions(): Promise<object> {
    const { generateAuthenticationOptions } = await webauthn();
    const challenge = challenges.issue(this.keyring, {});
    return generateAuthenticationOptions({ rpID: this.rpID, challenge, userVerification: 'required' });
  }

  async register(work: Work, id: string, person: string, answer: Answer): Promise<void> {
    const response = answer as unknown as RegistrationResponseJSON;
    const { verifyRegistrationResponse } = await webauthn();
    const { registrationInfo } = await verifyRegistrationResponse({
      response,
      ...this.expectations(work),
    }).catch(refuse);
    const { id: credential, publicKey, counter } = registrationInfo?.credential ?? refuse();
    const row = {
      id,
      person,
      credential,
      publicKey: Buffer.from(publicKey).toString('base64url'),
      counter: String(counter),
    };
    work.write((db) =>
      db.insert(PasskeyRow, row).catch(refuseDuplicate('That passkey has been added already.')),
    );
  }

  /** The person whose passkey gave this answer. */
  async owner(work: Work, answer: Answer): Promise<string> {
    const row = await this.database.manager.findOneBy(PasskeyRow, { credential: answer.id });
    if (!row || !(await personIn(work, row.person)).factors.some(({ id }) => id === row.id)) {
      throw new Refusal('wrong_credentials', 'That passkey belongs to no account here.');
    }
    const { verifyAuthenticationResponse } = await webauthn();
    const { verified, authenticationInfo } = await verifyAuthenticationResponse({
      response: answer as unknown as AuthenticationResponseJSON,
      credential: {
        id: row.credential,
        publicKey: Buffer.from(row.publicKey, 'base64url'),
        counter: Number(row.counter),
      },
      ...this.expectations(work),
    }).catch(refuse);
    if (!verified) refuse();
    work.write((db) =>
      db.update(PasskeyRow, { id: row.id }, { counter: String(authenticationInfo.newCounter) }),
    );
    return row.person;
  }

  private expectations(work: Work): {
    expectedOrigin: string;
    expectedRPID: string;
    expectedChallenge: (challenge: string) => boolean;
  } {
    return {
      expectedOrigin: this.settings.publicUrl,
      expectedRPID: this.rpID,
      expectedChallenge: (challenge) =>
        Boolean(challenges.redeem(work, this.keyring, Buffer.from(challenge, 'base64url').toString())),
    };
  }
}

function refuse(error?: unknown): never {
  throw error instanceof Refusal
    ? error
    : new Refusal('wrong_credentials', 'The passkey’s answer is not valid.');
}
