import type { Address } from 'viem';
import { addressBook } from '../../chain/address-book.ts';
import { sameAddress } from '../../chain/calls.ts';
import { listedTokens } from '../../chain/tokens.ts';
import { exact } from '../../schema/decimal.ts';
import { abs, add, div, ifNegative, int, mul, nonzero, pow10, sub } from '../../schema/expr.ts';
import type { Expr } from '../../schema/schema.ts';
import type { SchemaDraft } from '../generate/draft.ts';
import { dollars, eventValue, inToken, PRICED_BY_AAVE, symbolOf } from './parts.ts';

const V2_SWAP = 'Swap(address,uint256,uint256,uint256,uint256,address)';
const V3_SWAP = 'Swap(address,address,int256,int256,uint160,uint128,int24)';

type Pair<Item> = [Item, Item];

interface Pool {
  /** Base units of token1 for one of token0. */
  price: Expr;
  priceNote: string;
  holdings: Pair<Expr>;
  swap: { event: string; inflows: Pair<Expr>; recipient: Expr };
  /** The playbook that trades on a confirmed pool, if the chain has its router. */
  route?: { action: string; fixed: Record<string, string> };
}

export function uniswapV2Template(draft: SchemaDraft): void {
  const { token0, token1 } = draft.subject.facts;
  const reserves = { fn: 'getReserves()', returns: 'uint256,uint256' };
  const holdings: Pair<Expr> = [draft.read(reserves, 0), draft.read(reserves, 1)];
  const hasRouter = draft.schema.contract && addressBook(draft.schema.contract.chain_id).uniswapV2Router;
  poolTemplate(draft, {
    ...v2Price(draft, holdings),
    holdings,
    swap: {
      event: V2_SWAP,
      inflows: [sub(eventValue(1), eventValue(3)), sub(eventValue(2), eventValue(4))],
      recipient: eventValue(5),
    },
    route: hasRouter ? { action: 'uniswap_v2_swap', fixed: {} } : undefined,
  });
  if (draft.subject.isConfirmed) {
    const note = 'Fixed in the code of every Uniswap V2 pair.';
    draft.group('Liquidity', [{ id: 'fee', label: 'Fee', value: div(int(3), int(1000)), format: 'Percent', note }]);
  }
  if (draft.has('balanceOf(address)') && draft.has('totalSupply()')) {
    const shares = draft.balanceOf(draft.address);
    const supply = draft.own('totalSupply()');
    draft.group('Yours', [
      { id: 'lp_balance', label: 'Pool tokens', value: shares, ...inToken(draft.address) },
      { id: 'lp_share', label: 'Share of pool', value: div(shares, supply), format: 'Percent' },
    ]);
    draft.group('More', [
      { id: 'totalSupply', label: 'Total supply', value: supply, ...inToken(draft.address), prominence: 'other' },
    ]);
  }
  const [first, second] = [inToken(token0), inToken(token1)];
  draft.event(V2_SWAP, { 1: first, 2: second, 3: first, 4: second });
  draft.event('Sync(uint112,uint112)', { 0: first, 1: second });
  draft.event('Mint(address,uint256,uint256)', { 1: first, 2: second });
  draft.event('Burn(address,uint256,uint256,address)', { 1: first, 2: second });
}

/** Pools with a `stable` flag share V2's functions but not its curve, so their reserves do not give the price. */
function v2Price(draft: SchemaDraft, [reserve0, reserve1]: Pair<Expr>): Pick<Pool, 'price' | 'priceNote'> {
  if (!draft.has('stable()') && !draft.has('stableSwap()')) {
    return { price: div(nonzero(reserve1), reserve0), priceNote: 'The ratio of the reserves.' };
  }
  const token0 = draft.subject.facts.token0;
  // A hundredth of a token: small enough not to move a pool, and large enough to keep its digits.
  const size = 10n ** BigInt(Math.max(0, (draft.token(token0)?.decimals ?? 0) - 2));
  const quote = draft.own('getAmountOut(uint256,address)', String(size), token0 ?? `0x${'0'.repeat(40)}`);
  return { price: div(nonzero(quote), int(size)), priceNote: "The pool's own quote for a small trade, after its fee." };
}

export function uniswapV3Template(draft: SchemaDraft): void {
  const { token0, token1, fee } = draft.subject.facts;
  const slot0 = { fn: 'slot0()', returns: 'uint160,int24' };
  const root = draft.read(slot0, 0);
  const held = (token: Address | undefined): Expr =>
    token ? draft.balanceOf(token, draft.address) : { text: 'known once deployed' };
  poolTemplate(draft, {
    price: div(mul(nonzero(root), root), int(2n ** 192n)),
    priceNote: 'sqrtPriceX96 squared, over 2^192.',
    holdings: [held(token0), held(token1)],
    swap: { event: V3_SWAP, inflows: [eventValue(2), eventValue(3)], recipient: eventValue(1) },
    route: { action: 'uniswap_swap', fixed: { fee: String(fee) } },
  });
  if (fee !== undefined && token0) draft.schema.title += ` ${exact(fee, 4)}%`;
  draft.group('Pool', [
    draft.has('fee()') && { id: 'fee', label: 'Fee', value: div(draft.own('fee()'), pow10(6)), format: 'Percent' },
    { id: 'tick', label: 'Tick', value: draft.read(slot0, 1), format: 'Raw' },
    draft.has('liquidity()') && {
      id: 'liquidity',
      label: 'Active liquidity',
      value: draft.own('liquidity()'),
      format: 'Raw',
    },
  ]);
  draft.group('More', [
    { id: 'sqrtPriceX96', label: 'Sqrt price X96', value: root, format: 'Raw', prominence: 'other' },
  ]);
  const [first, second] = [inToken(token0), inToken(token1)];
  draft.event(V3_SWAP, { 2: first, 3: second });
  draft.event('Mint(address,address,int24,int24,uint128,uint256,uint256)', { 5: first, 6: second });
  draft.event('Burn(address,int24,int24,uint128,uint256,uint256)', { 4: first, 5: second });
  draft.event('Collect(address,address,int24,int24,uint128,uint128)', { 4: first, 5: second });
}

function poolTemplate(draft: SchemaDraft, pool: Pool): void {
  const { schema, subject } = draft;
  const tokens: Pair<Address | undefined> = [subject.facts.token0, subject.facts.token1];
  const symbols = tokens.map((token, index) => symbolOf(draft, token, `Token ${index}`));
  const [quote, base] = quoteFirst(draft, tokens) ? ([0, 1] as const) : ([1, 0] as const);
  const price = quote === 1 ? pool.price : div(int(1), pool.price);
  const unit = { format: 'Price', token: tokens[quote], per: tokens[base] } as const;
  const [usd0, usd1] = pool.holdings.map((held, index) => dollars(draft, held, tokens[index]));
  const { inflows } = pool.swap;

  if (tokens[0]) schema.title = symbols.join('/');
  schema.layout = 'TwoColumn';
  draft.group('Price', [
    {
      id: 'price',
      label: 'Price',
      value: price,
      ...unit,
      widget: 'Sparkline',
      prominence: 'headline',
      note: pool.priceNote,
    },
  ]);
  draft.group('Liquidity', [
    ...pool.holdings.map((value, index) => ({
      id: `reserve${index}`,
      label: `${symbols[index]}`,
      value,
      ...inToken(tokens[index]),
    })),
    usd0 && usd1 && { id: 'tvl', label: 'TVL', value: add(usd0, usd1), format: 'Usd', note: PRICED_BY_AAVE },
  ]);
  schema.feed = {
    title: 'Recent swaps',
    event: pool.swap.event,
    columns: [
      { label: 'Side', value: ifNegative(inflows[base], { text: 'Buy' }, { text: 'Sell' }), format: 'Text' },
      { label: 'Amount', value: abs(inflows[base]), ...inToken(tokens[base]) },
      { label: 'For', value: abs(inflows[quote]), ...inToken(tokens[quote]) },
      { label: 'Recipient', value: pool.swap.recipient, format: 'Address' },
    ],
  };

  const [paid, bought] = [tokens[quote], tokens[base]];
  if (!paid || !bought) return;
  const balances = { [paid]: draft.balanceOf(paid), [bought]: draft.balanceOf(bought) };
  draft.group(
    'Yours',
    tokens.map((token, index) => ({
      id: `wallet${index}`,
      label: `${symbols[index]} in wallet`,
      value: draft.balanceOf(token),
      ...inToken(token),
    })),
  );
  if (subject.isConfirmed && pool.route) {
    schema.playbook_forms.push({
      ...pool.route,
      label: 'Swap',
      pair: [paid, bought],
      spot: div(int(1), price),
      balances,
    });
  } else {
    schema.notes.push('No Swap tab: Sanctum knows no router whose factory made this pool.');
  }
}

/** Prices are quoted in a dollar coin before ether, and in a listed token before any other. */
function quoteFirst(draft: SchemaDraft, tokens: Pair<Address | undefined>): boolean {
  const listed = listedTokens(draft.schema.contract?.chain_id ?? 0);
  return sameAddress(
    listed.find(({ address }) => tokens.some((token) => sameAddress(token, address)))?.address,
    tokens[0],
  );
}
