import { Injectable } from '@nestjs/common';
import { OutboundStreams, Settings } from '@stagedoor/gate';
import { SignIns } from '../sign-in/sign-ins';
import { Fault } from '../upstream/fault';
import { Line } from '../upstream/line';
import { Session, type Route } from '../upstream/session';
import type { Endpoint } from './endpoint';
import type { Source } from './source';

/** Opens sessions with a source, as one person if it takes sign-ins, and otherwise with its own headers. */
@Injectable()
export class Dialler {
  constructor(
    private readonly signIns: SignIns,
    private readonly outbound: OutboundStreams,
    private readonly settings: Settings,
  ) {}

  async open(source: string, endpoint: Endpoint, person: string): Promise<Session> {
    return Session.open(this.routeTo(source, endpoint, person), this.settings.version);
  }

  private routeTo(source: string, endpoint: Endpoint, person: string): Route {
    if ('program' in endpoint) {
      const program = this.settings.sources.programs.get(endpoint.program);
      if (!program) throw new Fault('unreachable', 'Its program is no longer in STAGEDOOR_STDIO_SERVERS.');
      return program;
    }
    const shared = { headers: () => Promise.resolve(endpoint.headers), renew: () => Promise.resolve(false) };
    const credentials = person === EVERYONE ? shared : this.signIns.credentialsOf(source, endpoint, person);
    return new Line(new URL(endpoint.url), endpoint.trusted, credentials, this.outbound);
  }
}

/** In place of a person, for a source that looks the same to all. */
export const EVERYONE = '';

export function viewerOf({ inspector }: Source, person: string): string {
  return inspector === null ? EVERYONE : person;
}
