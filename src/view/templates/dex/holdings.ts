// What pools of any number of tokens share.
import type { Address } from 'viem';
import { add, div, mul } from '../../../schema/expr.ts';
import type { Expr } from '../../../schema/schema.ts';
import type { FieldInput, SchemaDraft } from '../../generate/draft.ts';
import { field, PERCENT } from '../kit/fields.ts';
import { dollars, inToken, PRICED_BY_AAVE } from '../parts.ts';

export interface Holding {
  id: string;
  label: string;
  token: Address | undefined;
  held: Expr;
}

/** A total that leaves a token out would be wrong, so there is none. */
export function totalValue(draft: SchemaDraft, holdings: readonly Holding[]): Expr | undefined {
  const terms = holdings.map(({ held, token }) => dollars(draft, held, token));
  return terms.length > 0 && terms.every((term) => term !== undefined) ? add(...terms) : undefined;
}

export function inDollars(id: string, label: string, value: Expr | undefined): FieldInput | undefined {
  return field(id, label, value, { format: 'Usd' }, { note: PRICED_BY_AAVE });
}

export function addPosition(draft: SchemaDraft, poolToken: Address | undefined, supply: Expr, tvl?: Expr): void {
  const shares = draft.balanceOf(poolToken);
  const share = div(shares, supply);
  draft.token(poolToken);
  draft.group('Yours', [
    field('lp_balance', 'Pool tokens', shares, inToken(poolToken), {
      note: 'In your wallet: staked ones are not counted.',
    }),
    field('lp_share', 'Share of pool', share, PERCENT),
    inDollars('lp_worth', 'Worth', tvl && mul(share, tvl)),
  ]);
}
