import type { Address } from 'viem';
import { div, int, nonzero } from '../../../schema/expr.ts';
import type { Expr } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';

const USUAL_DECIMALS = [6, 8, 18];

/** A price from the contract's own quote for one whole token. */
export function quoteForOne(
  draft: SchemaDraft,
  token: Address | undefined,
  quote: (amount: string) => Expr,
): Expr | undefined {
  const decimals = draft.token(token)?.decimals;
  const priceAt = (places: number): Expr => {
    const one = 10n ** BigInt(places);
    return div(nonzero(quote(String(one))), int(one));
  };
  if (decimals !== undefined) return priceAt(decimals);
  // Asking for the usual sizes now means that learning the decimals needs no further round of values.
  if (token) USUAL_DECIMALS.forEach(priceAt);
  return undefined;
}
