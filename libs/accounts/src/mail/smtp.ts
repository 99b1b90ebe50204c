import type { Settings } from '@stagedoor/gate';
import { SECOND } from '@stagedoor/kernel';
import type { Transporter } from 'nodemailer';

const TIMEOUTS = { connectionTimeout: 15 * SECOND, greetingTimeout: 15 * SECOND, socketTimeout: 30 * SECOND };

/** Its message holds no part of the server's reply, which tends to quote the recipient. */
export class SmtpError extends Error {
  constructor(
    message: string,
    /** Whether trying again is of no use. */
    readonly final: boolean,
  ) {
    super(message);
  }
}

/** The library is loaded only by a node that sends mail. */
async function transportTo(url: string): Promise<Transporter> {
  const { createTransport } = await import('nodemailer');
  return createTransport({ url, ...TIMEOUTS });
}

/** Connects and signs in, and sends nothing. */
export async function trySmtp(url: string): Promise<void> {
  await (await transportTo(url)).verify();
}

export async function sendBySmtp(
  { url, from }: NonNullable<Settings['mail']>,
  { to, subject, text }: { to: string; subject: string; text: string },
): Promise<void> {
  const transport = await transportTo(url);
  try {
    // As an object, the address is not parsed, and so cannot turn into a list.
    await transport.sendMail({
      from,
      to: { name: '', address: to },
      subject,
      text,
    });
  } catch (error) {
    const { code, command, message, responseCode } = error as Error & {
      code?: string;
      command?: string;
      responseCode?: number;
    };
    const cause = responseCode === undefined ? message : `${code ?? 'refused'}, reply ${responseCode}`;
    // A refused sign-in or sender is the operator's to mend, and the mail can wait for that.
    const final = command === 'RCPT TO' && (responseCode ?? 0) >= 500;
    throw new SmtpError(`The server at SMTP_URL did not take a mail (${cause}).`, final);
  }
}
