import type { Address } from 'viem';
import { sameAddress } from '../../../chain/calls.ts';
import { findChain, LIVE_CHAINS } from '../../../chain/chains.ts';
import { add, choose, div, mul, pow10 } from '../../../schema/expr.ts';
import type { Expr, Unit } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { isToken } from '../erc20.ts';
import { ADDRESS, addFeed, addTable, CHARTED, field, figure, NATIVE, PERCENT, RAW, TEXT } from '../kit/fields.ts';
import { amountBy, oneOf, spendOneOf, upTo } from '../kit/params.ts';
import { quoteForOne } from '../kit/quote.ts';
import { addressFrom, indexes, listFrom, nativeBalanceOf, number, scaled } from '../kit/reads.ts';
import { eventValue, inToken, symbolOf } from '../parts.ts';
import { addPosition, type Holding, inDollars, totalValue } from './holdings.ts';

/** Curve counts its fee in parts of 10^10. */
const FEE_DECIMALS = 10;
const NATIVE_COIN = `0x${'e'.repeat(40)}`;

/** Also Saddle's port to Solidity, and its forks, which have other names for the same things. */
export function curveTemplate(draft: SchemaDraft): void {
  const coins = listFrom(draft, find(draft, /^(coins|getToken)\(u?int\d+\)/));
  const balances = find(draft, /^(balances|getTokenBalance)\(u?int\d+\)/);
  // An ABI alone gives the number of coins in the size of a deposit.
  const size = draft.address ? coins.length : Number(/\[(\d)\]/.exec(find(draft, /^add_liquidity/) ?? '')?.[1] ?? 0);
  const nativeSymbol = findChain(LIVE_CHAINS, draft.schema.contract?.chain_id ?? 0)?.native ?? 'Native';
  const holdings = indexes(balances ? size : 0, 8).map((id, index): Holding => {
    const isNative = sameAddress(coins[index], NATIVE_COIN);
    const token = isNative ? undefined : coins[index];
    return {
      id,
      token,
      label: isNative ? nativeSymbol : symbolOf(draft, token, `Coin ${id}`),
      held: draft.own(`${balances}`, id),
    };
  });
  const poolToken = isToken(draft) ? draft.address : addressFrom(draft, 'lp_token lpToken token');
  const tvl = totalValue(draft, holdings);

  if (draft.address && holdings.length > 0) draft.schema.title = holdings.map(({ label }) => label).join('/');
  addPrice(draft, holdings);
  draft.group('Pool', [
    inDollars('tvl', 'TVL', tvl),
    field(
      'virtual_price',
      'Virtual price',
      scaled(number(draft, 'get_virtual_price getVirtualPrice'), 18),
      { format: 'Number' },
      {
        note: 'What one pool token has grown to through fees, were the pool in balance.',
      },
    ),
    field('fee', 'Fee', scaled(number(draft, 'fee swapFee'), FEE_DECIMALS), PERCENT),
    field('A', 'Amplification Coefficient', number(draft, 'A getA'), RAW),
  ]);
  if (poolToken)
    addPosition(draft, poolToken, draft.read({ to: poolToken, fn: 'totalSupply()', returns: 'uint256' }), tvl);
  addBalances(draft, holdings);
  addTrading(draft, holdings, poolToken);
}

function find(draft: SchemaDraft, pattern: RegExp): string | undefined {
  return [...draft.subject.functions.keys()].find((signature) => pattern.test(signature));
}

function addPrice(draft: SchemaDraft, [first, second]: Holding[]): void {
  const quote = find(draft, /^(get_dy|calculateSwap)\(u?int\d+,u?int\d+,uint256\)/);
  if (!quote || !first || !second) return;
  const note = `The pool's own quote for selling one ${second.label}, after its fee.`;
  const price = quoteForOne(draft, second.token, (one) => draft.own(quote, '1', '0', one));
  if (first.token) {
    const unit = { format: 'Price', token: first.token, per: second.token } as const;
    draft.group('Price', [field('price', 'Price', price, unit, { ...CHARTED, note })]);
  } else if (price) {
    const whole = mul(price, pow10(draft.token(second.token)?.decimals ?? 0));
    const unit = { ...NATIVE, suffix: `per ${second.label}` };
    draft.group('Price', [field('price', 'Price', whole, unit, { ...CHARTED, note })]);
  }
}

/** The amount in whole tokens, if the coin's decimals are known. */
function inWhole(draft: SchemaDraft, { token }: Holding, amount: Expr): Expr | undefined {
  const decimals = token ? draft.token(token)?.decimals : draft.address && 18;
  return decimals === undefined ? undefined : scaled(amount, decimals);
}

function addBalances(draft: SchemaDraft, holdings: Holding[]): void {
  const counts = holdings.flatMap((coin) => inWhole(draft, coin, coin.held) ?? []);
  // Shares by count mean something only where the coins are meant to be worth the same. Other pools have `gamma`.
  const isPegged = !draft.has('gamma()') && counts.length === holdings.length;
  const unitOf = ({ token }: Holding): Unit => (token || !draft.address ? inToken(token) : NATIVE);
  addTable(draft, { id: 'balances', title: 'Pool Balances' }, holdings, [
    { id: 'held', label: 'In pool', cell: (coin) => figure(coin.held, unitOf(coin)) },
    {
      id: 'share',
      label: 'Share',
      widget: 'Gauge',
      note: 'By count of whole tokens, not by value.',
      cell: ({ id }) => figure(isPegged ? div(counts[Number(id)] as Expr, add(...counts)) : undefined, PERCENT),
    },
    {
      id: 'wallet',
      label: 'In wallet',
      cell: (coin) =>
        draft.address && figure(coin.token ? draft.balanceOf(coin.token) : nativeBalanceOf(draft), unitOf(coin)),
    },
  ]);
}

function addTrading(draft: SchemaDraft, holdings: Holding[], poolToken: Address | undefined): void {
  const symbol = (at: number): Expr => choose(eventValue(at), ...holdings.map(({ label }) => ({ text: label })));
  const amounts = (at: number): Expr[] => holdings.flatMap((coin) => inWhole(draft, coin, eventValue(at)) ?? []);
  if (holdings.length === 0 || amounts(0).length < holdings.length) return;
  addFeed(draft, 'Recent swaps', /^TokenExchange\(address,u?int\d+,uint256,u?int\d+,uint256/, [
    ['Paid', choose(eventValue(1), ...amounts(2)), { format: 'Number' }],
    ['In', symbol(1), TEXT],
    ['Received', choose(eventValue(3), ...amounts(4)), { format: 'Number' }],
    ['Of', symbol(3), TEXT],
    ['Trader', 0, ADDRESS],
  ]);

  // An amount of the native coin has to be sent along as well, which one field cannot do.
  const tokens = holdings.flatMap(({ token }) => token ?? []);
  if (tokens.length < holdings.length) return;
  const choices = holdings.map(({ id, label, token }) => ({ label, value: id, token }));
  const minimum = { role: 'minimum', optional: true } as const;
  const swap =
    find(draft, /^exchange\(u?int\d+,u?int\d+,uint256,uint256\)|^swap\(uint8,uint8,uint256,uint256,uint256\)/) ?? '';
  const form = draft.action(
    swap,
    [
      oneOf('Pay with', choices),
      oneOf('Receive', choices, 1),
      amountBy(draft, swap, 0, 'Amount', spendOneOf(draft, tokens)),
      amountBy(draft, swap, 1, 'Minimum received', minimum),
    ],
    'Swap',
  );
  if (form?.value) form.value.optional = true;
  const exit = find(draft, /^remove_liquidity_one_coin\(uint256,u?int\d+,uint256\)/);
  if (!exit || !poolToken) return;
  const shares = { ...upTo(poolToken, 'Balance', draft.balanceOf(poolToken)), label: 'Pool tokens' };
  draft.action(
    exit,
    [shares, oneOf('Receive', choices), amountBy(draft, exit, 1, 'Minimum received', minimum)],
    'Withdraw',
  );
}
