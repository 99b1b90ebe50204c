import { trySmtp } from '@stagedoor/accounts';
import type { Environment } from '../settings/environment';
import { ails } from './check';

export async function checkMail({ SMTP_URL: url }: Environment): Promise<string> {
  if (url === undefined) return 'None is set, so notices are only in the dashboard.';
  await trySmtp(url).catch(
    ails(
      'The server cannot be used',
      'Check the host, the port and the password in SMTP_URL. Port 465 takes smtps://.',
    ),
  );
  return 'The server lets Stagedoor in.';
}
