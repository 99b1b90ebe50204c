import { Injectable } from '@nestjs/common';
import { Keyring } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { oneLine, Refusal } from '@stagedoor/kernel';
import type { InteractionResults } from 'oidc-provider';
import { OAuthProvider } from '../oauth/oauth-provider';
import { OAuthRecords } from '../oauth/records';

export interface ConsentRequest {
  readonly id: string;
  readonly app: string;
  readonly appName: string;
  readonly redirect: string;
  readonly scopes: string[];
  readonly resumeUrl: string;
}

/** The authorization requests that wait for a person's answer. The library calls them interactions. */
@Injectable()
export class ConsentRequests {
  constructor(
    private readonly oauth: OAuthProvider,
    private readonly records: OAuthRecords,
    private readonly keyring: Keyring,
  ) {}

  async find(id: string): Promise<ConsentRequest> {
    const { Interaction, Client } = this.oauth.provider;
    const interaction = await Interaction.find(id);
    if (!interaction || interaction.result) throw gone();
    const params = interaction.params as { client_id: string; redirect_uri: string; scope: string };
    const client = await Client.find(params.client_id);
    if (!client) throw gone();
    return {
      id,
      app: client.clientId,
      appName: oneLine(client.clientName, 'Unnamed app'),
      redirect: params.redirect_uri,
      scopes: params.scope.split(' '),
      resumeUrl: interaction.returnTo,
    };
  }

  /**
   * Answers a request, once, in the work's commit, and returns where the browser goes on. `scopes` replace
   * those asked for, as a person may give more or less.
   */
  answer(work: Work, { id, resumeUrl, scopes }: ConsentRequest, result: InteractionResults): string {
    work.write(async (db) => {
      const answered = await this.records.use(db, 'Interaction', id, (payload) => ({
        ...payload,
        params: { ...payload.params, scope: scopes.join(' ') },
        result,
      }));
      if (!answered) throw gone();
    });
    return `${resumeUrl}?ticket=${this.keyring.sign('consent', id)}`;
  }

  /**
   * The library's cookie shows that a browser began the request, and the ticket that it answered it. Without
   * the ticket, someone could begin a request, have another person allow it, and collect the code.
   */
  holdsTicket(id: string, ticket: string): boolean {
    return this.keyring.verify('consent', id, ticket);
  }
}

function gone(): Refusal {
  return new Refusal(
    'not_found',
    'This request has expired or was already answered. Start again from the app.',
  );
}
