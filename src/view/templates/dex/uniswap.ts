import type { Address } from 'viem';
import { addressBook } from '../../../chain/address-book.ts';
import { exact } from '../../../schema/decimal.ts';
import { div, int, mul, nonzero, pow10, sub } from '../../../schema/expr.ts';
import type { Expr } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { poolFacts } from '../../generate/facts.ts';
import { eventValue, inToken } from '../parts.ts';
import { type Pair, type Pool, pairOf, poolTemplate } from './pool.ts';

const V2_SWAP = 'Swap(address,uint256,uint256,uint256,uint256,address)';
/** Velodrome moved the recipient forward. */
const VELODROME_SWAP = 'Swap(address,address,uint256,uint256,uint256,uint256)';
/** Forks add parameters after these. */
const V3_SWAP = 'Swap(address,address,int256,int256,uint160,uint128,int24';

export function uniswapV2Template(draft: SchemaDraft): void {
  pairTemplate(draft, (price) => ({ price, priceNote: 'The ratio of the reserves.' }));
  if (draft.subject.isConfirmed) {
    const note = 'Fixed in the code of every Uniswap V2 pair.';
    draft.group('Liquidity', [{ id: 'fee', label: 'Fee', value: div(int(3), int(1000)), format: 'Percent', note }]);
  }
}

export function pairTemplate(draft: SchemaDraft, priceOf: (ratio: Expr) => Pick<Pool, 'price' | 'priceNote'>): void {
  const { schema, address } = draft;
  const reserves = { fn: 'getReserves()', returns: 'uint256,uint256' };
  const holdings: Pair<Expr> = [draft.read(reserves, 0), draft.read(reserves, 1)];
  const hasRouter = schema.contract && addressBook(schema.contract.chain_id).uniswapV2Router;
  const isMoved = schema.events.some((event) => event.signature === VELODROME_SWAP);
  const [event, at] = isMoved ? [VELODROME_SWAP, 2] : [V2_SWAP, 1];
  poolTemplate(draft, {
    ...priceOf(div(nonzero(holdings[1]), holdings[0])),
    holdings,
    swap: {
      event,
      inflows: [sub(eventValue(at), eventValue(at + 2)), sub(eventValue(at + 1), eventValue(at + 3))],
      recipient: eventValue(isMoved ? 1 : 5),
    },
    route: hasRouter ? { action: 'uniswap_v2_swap', fixed: {} } : undefined,
  });
  if (draft.has('balanceOf(address)') && draft.has('totalSupply()')) {
    const shares = draft.balanceOf(address);
    draft.group('Yours', [
      { id: 'lp_balance', label: 'Pool tokens', value: shares, ...inToken(address) },
      { id: 'lp_share', label: 'Share of pool', value: div(shares, draft.own('totalSupply()')), format: 'Percent' },
    ]);
  }
  const [first = {}, second = {}] = pairOf(draft).map(inToken);
  draft.event(event, { [at]: first, [at + 1]: second, [at + 2]: first, [at + 3]: second });
  for (const size of [112, 256]) draft.event(`Sync(uint${size},uint${size})`, { 0: first, 1: second });
  draft.event('Mint(address,uint256,uint256)', { 1: first, 2: second });
  draft.event('Burn(address,uint256,uint256,address)', { 1: first, 2: second });
}

export function uniswapV3Template(draft: SchemaDraft): void {
  const { token0, fee } = poolFacts(draft.known.facts);
  concentratedTemplate(draft, 'slot0()', { action: 'uniswap_swap', fixed: { fee: String(fee) } });
  // A pool with a gauge changes its fee.
  if (fee !== undefined && token0 && !draft.has('gauge()')) draft.schema.title += ` ${exact(fee, 4)}%`;
}

/** `state` is the getter whose answer starts with the price's square root and the tick. */
export function concentratedTemplate(draft: SchemaDraft, state: string, route?: Pool['route']): void {
  const slot = { fn: state, returns: 'uint160,int24' };
  const root = draft.read(slot, 0);
  const tokens = pairOf(draft);
  const held = (token: Address | undefined): Expr =>
    token ? draft.balanceOf(token, draft.address) : { text: 'known once deployed' };
  const event = draft.schema.events.find(({ signature }) => signature.startsWith(V3_SWAP))?.signature ?? `${V3_SWAP})`;
  poolTemplate(draft, {
    price: div(mul(nonzero(root), root), int(2n ** 192n)),
    priceNote: 'sqrtPriceX96 squared, over 2^192.',
    holdings: [held(tokens[0]), held(tokens[1])],
    swap: { event, inflows: [eventValue(2), eventValue(3)], recipient: eventValue(1) },
    route,
  });
  draft.group('Pool', [
    draft.has('fee()') && { id: 'fee', label: 'Fee', value: div(draft.own('fee()'), pow10(6)), format: 'Percent' },
    { id: 'tick', label: 'Tick', value: draft.read(slot, 1), format: 'Raw' },
    draft.has('liquidity()') && {
      id: 'liquidity',
      label: 'Active liquidity',
      value: draft.own('liquidity()'),
      format: 'Raw',
    },
  ]);
  draft.group('More', [{ id: 'sqrtPriceX96', label: 'Sqrt price X96', value: root, format: 'Raw' }]);
  const [first = {}, second = {}] = tokens.map(inToken);
  draft.event(event, { 2: first, 3: second });
  draft.event('Mint(address,address,int24,int24,uint128,uint256,uint256)', { 5: first, 6: second });
  draft.event('Burn(address,int24,int24,uint128,uint256,uint256)', { 4: first, 5: second });
  draft.event('Collect(address,address,int24,int24,uint128,uint128)', { 4: first, 5: second });
}
