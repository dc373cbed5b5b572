import type { SchemaDraft } from '../../generate/draft.ts';
import { field, PERCENT } from '../kit/fields.ts';
import { named, scaled } from '../kit/reads.ts';
import { symbolOf } from '../parts.ts';
import { pairOf } from './pool.ts';
import { concentratedTemplate } from './uniswap.ts';

const STATE = 'globalState()';

export function algebraTemplate(draft: SchemaDraft): void {
  concentratedTemplate(draft, STATE);
  if (draft.has('fee()')) return;
  const [first, second] = pairOf(draft).map((token, index) => symbolOf(draft, token, `token ${index}`));
  const fees: [string, string, RegExp][] = [
    ['fee', 'Fee', /^(fee|lastFee)$/],
    ['fee0', `Fee to sell ${first}`, /^feeZto$/],
    ['fee1', `Fee to sell ${second}`, /^feeOtz$/],
  ];
  const note = 'In millionths, as of the last swap. The pool moves its fee with volatility.';
  draft.group(
    'Pool',
    fees.map(([id, label, name]) => field(id, label, scaled(named(draft, STATE, name), 6), PERCENT, { note })),
  );
}
