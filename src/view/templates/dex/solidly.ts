import { add, choose, div, mul, pow10, sub, unknown } from '../../../schema/expr.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { field, setUnits } from '../kit/fields.ts';
import { quoteForOne } from '../kit/quote.ts';
import { number, other, yours } from '../kit/reads.ts';
import { inToken, symbolOf } from '../parts.ts';
import { pairOf } from './pool.ts';
import { pairTemplate } from './uniswap.ts';

/** Pools with a `stable` flag share V2's functions but not its curve, so their reserves need not give the price. */
export function solidlyTemplate(draft: SchemaDraft): void {
  const tokens = pairOf(draft);
  const isStable = other(draft, 'stable stableSwap isStable', 'bool');
  const quote =
    quoteForOne(draft, tokens[0], (one) => draft.own('getAmountOut(uint256,address)', one, `${tokens[0]}`)) ??
    unknown("The first token's decimals are not known.");
  pairTemplate(draft, (ratio) => ({
    price: isStable ? choose(isStable, ratio, quote) : quote,
    priceNote:
      'In a volatile pool, the ratio of the reserves. In a stable one, its own quote for one token, after its fee.',
  }));
  const curve = isStable && choose(isStable, { text: 'Volatile' }, { text: 'Stable' });
  draft.group('Liquidity', [field('curve', 'Curve', curve, { format: 'Text' })]);

  for (const [side, token] of tokens.entries()) {
    const [settled, seen] = [yours(draft, `claimable${side}`), yours(draft, `supplyIndex${side}`)];
    const index = number(draft, `index${side}`);
    const since = index && seen && div(mul(draft.balanceOf(draft.address), sub(index, seen)), pow10(18));
    const note = 'Earned by the pool tokens in your wallet. The fees of staked ones go to the gauge.';
    const fees = settled && since && add(settled, since);
    draft.group('Yours', [field(`fees${side}`, `${symbolOf(draft, token)} fees`, fees, inToken(token), { note })]);
    setUnits(draft, `reserve${side}`, inToken(token));
    setUnits(draft, `claimable${side}`, inToken(token), 'address');
  }
  draft.action('claimFees()', [], 'Claim fees');
}
