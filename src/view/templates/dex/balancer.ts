import { type Address, type Hex, maxUint256 } from 'viem';
import { sameAddress } from '../../../chain/calls.ts';
import { div, nonzero } from '../../../schema/expr.ts';
import type { Expr } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { addTable, CHARTED, field, figure, PERCENT } from '../kit/fields.ts';
import { amountBy, oneOf, preset, spendOneOf } from '../kit/params.ts';
import { addressFrom, number, scaled } from '../kit/reads.ts';
import { inToken, symbolOf } from '../parts.ts';
import { addPosition, type Holding, inDollars, totalValue } from './holdings.ts';
import { quoteFirst } from './pool.ts';

type Weighted = Holding & { token: Address; weight: Expr | undefined };

/** Balancer's own limit. */
const MAX_TOKENS = 50;
const V1_SWAP = 'swapExactAmountIn(address,uint256,address,uint256,uint256)';

export function balancerTemplate(draft: SchemaDraft): void {
  const isV1 = draft.has('getCurrentTokens()');
  const holdings = isV1 ? ownHoldings(draft) : holdingsInVault(draft);
  const tvl = totalValue(draft, holdings);
  // A composable pool mints all its tokens up front and keeps them among its own holdings.
  const supply = number(draft, 'getActualSupply getVirtualSupply totalSupply');

  if (holdings.length > 0) draft.schema.title = holdings.map(({ label }) => label).join('/');
  addPrice(draft, holdings);
  draft.group('Pool', [
    inDollars('tvl', 'TVL', tvl),
    field('fee', 'Fee', scaled(number(draft, 'getSwapFeePercentage getSwapFee'), 18), PERCENT),
    field('supply', 'All pool tokens', supply, inToken(draft.address)),
  ]);
  if (supply) addPosition(draft, draft.address, supply, tvl);
  addTable(draft, { id: 'balances', title: 'Pool Balances' }, holdings, [
    { id: 'held', label: 'In pool', cell: ({ held, token }) => figure(held, inToken(token)) },
    { id: 'weight', label: 'Weight', widget: 'Gauge', cell: ({ weight }) => figure(weight, PERCENT) },
    { id: 'wallet', label: 'In wallet', cell: ({ token }) => figure(draft.balanceOf(token), inToken(token)) },
  ]);
  if (isV1) addSwap(draft, holdings);
  else draft.schema.notes.push('No Swap tab: trades, joins and exits go through the vault that holds the tokens.');
}

function ownHoldings(draft: SchemaDraft): Weighted[] {
  const [tokens = []] = draft.fact({ fn: 'getCurrentTokens()', returns: 'address[]' }) as Address[][];
  return tokens.slice(0, MAX_TOKENS).map((token) => ({
    ...{ id: token, token, label: symbolOf(draft, token) },
    held: draft.own('getBalance(address)', token),
    weight: scaled(draft.own('getNormalizedWeight(address)', token), 18),
  }));
}

function holdingsInVault(draft: SchemaDraft): Weighted[] {
  const to = addressFrom(draft, 'getVault');
  const [poolId] = draft.fact({ fn: 'getPoolId()', returns: 'bytes32' }) as Hex[];
  // An id starts with its pool's address, so a contract cannot pass off another pool's holdings as its own.
  if (!to || !poolId || !sameAddress(poolId.slice(0, 42), draft.address)) return [];
  const read = { to, fn: 'getPoolTokens(bytes32)', returns: 'address[],uint256[]', args: [poolId] };
  const [all = []] = draft.fact(read) as Address[][];
  const tokens = all.filter((token) => !sameAddress(token, draft.address)).slice(0, MAX_TOKENS);
  const weights = draft.has('getNormalizedWeights()') && { fn: 'getNormalizedWeights()', returns: 'uint256[]' };
  return tokens.map((token, index) => ({
    ...{ id: token, token, label: symbolOf(draft, token) },
    held: draft.read(read, 1, all.indexOf(token)),
    weight: weights ? scaled(draft.read(weights, 0, index), 18) : undefined,
  }));
}

/** Without weights the pool is on some other curve, and its balances do not give a price. */
function addPrice(draft: SchemaDraft, [first, second]: Weighted[]): void {
  if (!first || !second) return;
  const [quote, base] = quoteFirst(draft, [first.token, second.token]) ? [first, second] : [second, first];
  if (!quote.weight || !base.weight) return;
  const price = div(div(nonzero(quote.held), quote.weight), div(base.held, base.weight));
  const unit = { format: 'Price', token: quote.token, per: base.token } as const;
  const note = 'The ratio of the balances, each over its weight, before the fee.';
  draft.group('Price', [field('price', 'Price', price, unit, { ...CHARTED, note })]);
}

function addSwap(draft: SchemaDraft, holdings: Weighted[]): void {
  if (holdings.length < 2 || !holdings.every(({ token }) => draft.token(token))) return;
  const choices = holdings.map(({ label, token }) => ({ label, value: token, token }));
  const tokens = holdings.map(({ token }) => token);
  draft.action(
    V1_SWAP,
    [
      oneOf('Pay with', choices),
      amountBy(draft, V1_SWAP, 0, 'Amount', spendOneOf(draft, tokens)),
      oneOf('Receive', choices, 1),
      amountBy(draft, V1_SWAP, 2, 'Minimum received', { role: 'minimum', optional: true }),
      preset('Highest price', String(maxUint256)),
    ],
    'Swap',
  );
}
