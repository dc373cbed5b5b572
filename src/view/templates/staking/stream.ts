import type { Address } from 'viem';
import { sameAddress } from '../../../chain/calls.ts';
import { div, ifNegative, int, mul, sub, unknown } from '../../../schema/expr.ts';
import type { Expr } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { FIRST_TIMESTAMP, now, SECONDS_PER_YEAR } from '../kit/reads.ts';
import { dollars } from '../parts.ts';

/**
 * Base units paid each second, which is zero once the period is over. Forks scale the rate or count blocks, so it is
 * trusted only if the period ends at a time, and the contract holds what it would pay until then.
 */
export function liveRate(draft: SchemaDraft, token: Address | undefined, rate?: Expr, end?: Expr): Expr | undefined {
  if (!token || !rate || !end) return undefined;
  const left = sub(end, now(draft));
  const spare = sub(draft.balanceOf(token, draft.address), mul(rate, left));
  const funded = ifNegative(
    spare,
    unknown('The contract holds less than this rate would pay, so its scale is in doubt.'),
    rate,
  );
  const byBlock = ifNegative(sub(int(0), end), unknown('The period is not counted in seconds.'), int(0));
  return ifNegative(sub(end, int(FIRST_TIMESTAMP)), byBlock, ifNegative(sub(int(0), left), funded, int(0)));
}

/** A year of rewards over what is staked. That needs a price for both, unless they are the same token. */
export function rewardApr(
  draft: SchemaDraft,
  reward: { token: Address | undefined; rate: Expr | undefined },
  staked: { token: Address | undefined; total: Expr | undefined },
): Expr | undefined {
  if (!reward.rate || !staked.total) return undefined;
  const yearly = mul(reward.rate, int(SECONDS_PER_YEAR));
  if (sameAddress(reward.token, staked.token)) return div(yearly, staked.total);
  const [paid, held] = [dollars(draft, yearly, reward.token), dollars(draft, staked.total, staked.token)];
  return paid && held && div(paid, held);
}
