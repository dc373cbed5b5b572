import { zeroAddress } from 'viem';
import { listedTokens } from '../../../chain/tokens.ts';
import { div, ifNegative, int, nonzero, sub, unknown } from '../../../schema/expr.ts';
import type { Expr, Unit } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { addFeed, addTable, CHARTED, DATE, field, figure, RAW, TEXT } from '../kit/fields.ts';
import { now, number, numberFact, scaled, textFact } from '../kit/reads.ts';
import { eventValue } from '../parts.ts';

const ROUND = { fn: 'latestRoundData()', returns: 'uint256,int256,uint256,uint256' };
/** A feed does not say how often it is due. The slowest usual ones are daily, and get an hour's grace. */
const STALE_AFTER_SECONDS = 25 * 3_600;
const MAX_DECIMALS = 77n;
const MAX_TITLE_LENGTH = 32;

/** One price, as Chainlink's feeds and their imitators give it. */
export function feedTemplate(draft: SchemaDraft): void {
  const hasRounds = draft.has(ROUND.fn);
  const answer = hasRounds ? draft.read(ROUND, 1) : draft.read({ fn: 'latestAnswer()', returns: 'int256' });
  const time = hasRounds ? draft.read(ROUND, 3) : number(draft, 'latestTimestamp');
  const updated = time && nonzero(time);
  const elapsed = updated && sub(now(draft), updated);
  // A time in milliseconds would otherwise pass as fresh for ever.
  const age = elapsed && ifNegative(elapsed, unknown('The feed gives a time that has not come yet.'), elapsed);
  const description = textFact(draft, 'description()')?.trim().slice(0, MAX_TITLE_LENGTH);
  const [, base, quote] = /^([\w.+-]+) ?\/ ?([\w.+-]+)$/.exec(description ?? '') ?? [];
  const decimals = numberFact(draft, 'decimals()');
  const isScaled = decimals !== undefined && decimals <= MAX_DECIMALS;
  const unit: Unit = isScaled
    ? { format: 'Number', suffix: base && `${quote} per ${base}` }
    : { ...RAW, suffix: 'unscaled' };
  const priceOf = (value: Expr): Expr => (isScaled && scaled(value, Number(decimals))) || value;
  const note = `The latest answer${isScaled ? `, which has ${decimals} decimals` : ''}. What it is the price of is the feed's own claim.`;

  draft.schema.title = description || draft.schema.title;
  draft.group('Price', [field('price', 'Price', priceOf(nonzero(answer)), unit, { ...CHARTED, note })]);
  draft.group('Feed', [
    field(
      'freshness',
      'Status',
      age && ifNegative(sub(age, int(STALE_AFTER_SECONDS)), { text: 'Under 25h old' }, { text: '! Stale' }),
      TEXT,
      {
        note: 'Stale after 25 hours. A feed does not say how often it is due, and many are due every hour.',
      },
    ),
    field('age', 'Age', age, { format: 'Duration' }, { note: "From the update to the latest block's time." }),
    field('updated', 'Updated', updated, DATE),
    field('decimals', 'Decimals', number(draft, 'decimals'), RAW),
  ]);
  addFeed(draft, 'Recent answers', /^AnswerUpdated\(int256,uint256,uint256\)/, [
    ['Price', priceOf(eventValue(0)), unit],
    ['Round', 1, { format: 'Id' }],
  ]);
  // A proxy's events come from the aggregator behind it.
  if (draft.has('aggregator()')) draft.schema.feed = undefined;
}

/** Aave's oracle, which prices many assets in one currency. */
export function pricesTemplate(draft: SchemaDraft): void {
  const [currency] = draft.fact({ fn: 'BASE_CURRENCY()', returns: 'address' });
  const one = numberFact(draft, 'BASE_CURRENCY_UNIT()');
  // The zero address stands for the dollar.
  if (currency !== zeroAddress || !one) return;
  const tokens = listedTokens(draft.schema.contract?.chain_id ?? 0);
  const priced = tokens.filter(
    ({ address }) => draft.fact({ fn: 'getAssetPrice(address)', returns: 'uint256', args: [address] })[0],
  );
  const rows = priced.map(({ address, symbol }) => ({ id: address, label: symbol }));
  addTable(draft, { id: 'prices', title: 'Prices of well-known tokens' }, rows, [
    {
      id: 'price',
      label: 'Price',
      cell: ({ id }) =>
        figure(div(nonzero(draft.own('getAssetPrice(address)', id)), int(one)), { format: 'Number', suffix: 'USD' }),
    },
  ]);
}
