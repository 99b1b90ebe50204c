import { networkOf, type Budget, type Charge } from '@stagedoor/gate';
import { MINUTE } from '@stagedoor/kernel';

const SPAN = 15 * MINUTE;

/**
 * What one guess costs. It is spent before the check, or parallel guesses would all pass, and refunded if it was
 * right. The tightest limit is per address, so that a stranger locks out only themselves. Confirming is counted apart
 * from signing in, so that a stranger's guesses cannot keep someone who is signed in from it.
 */
export function guess(
  purpose: 'sign-in' | 'confirmation' | 'code',
  account: string,
  address: string,
): Charge[] {
  const reason = `There were too many wrong ${purpose === 'code' ? 'codes' : 'passwords'}.`;
  const budget = (by: string, limit: number): Budget => ({
    name: `${purpose} by ${by}`,
    limit,
    span: SPAN,
    reason,
  });
  return [
    [budget('pair', 10), `${networkOf(address)} ${account}`],
    [budget('account', 50), account],
    [budget('address', 100), networkOf(address)],
  ];
}
