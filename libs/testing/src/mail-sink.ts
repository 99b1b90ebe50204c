import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { eventually } from './eventually';

interface Mail {
  readonly to: string[];
  readonly subject: string;
  readonly text: string;
  readonly html: string | false;
}

/** A real SMTP server on loopback that keeps what it is sent. */
export class MailSink {
  readonly mails: Mail[] = [];
  /** The reply codes with which it refuses an address, one for each attempt, before it takes mail for it. */
  readonly refusals = new Map<string, number[]>();

  private readonly server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo: ({ address }, _, done) => {
      const responseCode = this.refusals.get(address)?.shift();
      done(
        responseCode === undefined ? null : Object.assign(new Error(`Not for ${address}`), { responseCode }),
      );
    },
    onData: (stream, { envelope }, done) => {
      simpleParser(stream).then(({ subject = '', text = '', html = false }) => {
        this.mails.push({ to: envelope.rcptTo.map(({ address }) => address), subject, text, html });
        done();
      }, done);
    },
  });

  static async start(): Promise<MailSink> {
    const sink = new MailSink();
    await once(sink.server.listen(0, '127.0.0.1').unref(), 'listening');
    return sink;
  }

  get url(): string {
    return `smtp://127.0.0.1:${(this.server.server.address() as AddressInfo).port}`;
  }

  to(address: string): Mail[] {
    return this.mails.filter(({ to }) => to.includes(address));
  }

  /** Waits for a mail, and takes it out of the sink. */
  take(address: string, subject: string): Promise<Mail> {
    return eventually(() => {
      const mail = this.to(address).find((one) => one.subject.includes(subject));
      if (!mail) throw new Error(`No mail about “${subject}” has come for ${address}.`);
      this.mails.splice(this.mails.indexOf(mail), 1);
      return mail;
    });
  }
}
