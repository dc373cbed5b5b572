import { type Address, encodeFunctionData, type Hex, parseAbi } from 'viem';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { CURVE_COINS } from '../recipes/curve.ts';
import { FEEDS } from '../recipes/feeds.ts';
import { worth } from '../recipes/tokens.ts';
import { DAI_WETH, type Pool, sqrtPriceAt, USDC_USDT, USDC_WETH } from '../recipes/uniswap-v3.ts';

/** Logarithms of each price over its starting value. */
export interface Market {
  round: number;
  ether: number;
  tether: number;
}

/** Uniform in [0, 1), like `Math.random`. */
export type Random = () => number;

export const OPENING_MARKET: Market = { round: 0, ether: 0, tether: 0 };

const abi = parseAbi([
  'function run(bytes[] moves)',
  'function steerV3(address pool, uint160 sqrtPrice, uint256 limit0, uint256 limit1)',
  'function steerV2(address pair, uint160 sqrtPrice, uint256 limit0, uint256 limit1)',
  'function tradeCurve(address pool, int128 a, int128 b, uint256 amountA, uint256 amountB)',
  'function reportPrices(address pool, address[] feeds)',
  'function payYield(address[] vaults, uint256[] rates)',
]);

/** Ether moves about 0.02% a round, well inside a default slippage limit, and mostly stays within 0.5% of 3,000. */
const ETHER_WALK = { step: 0.0002, pull: 0.005 };
const TETHER_WALK = { step: 0.000_005, pull: 0.01 };
/** A user's large swap stays visible for a few rounds before it is traded away. */
const LARGEST_TRADE_DOLLARS = 100_000;
const ROUNDS_PER_REPORT = 5;
const ROUNDS_PER_YIELD = 10;

const reportPrices = encodeFunctionData({
  abi,
  functionName: 'reportPrices',
  args: [USDC_WETH.address, FEEDS.map(({ address }) => address)],
});
const payYield = encodeFunctionData({
  abi,
  functionName: 'payYield',
  args: [
    [SANDBOX_CONTRACTS.vault.address, SANDBOX_CONTRACTS.unverifiedVault.address],
    [520n, 280n],
  ],
});

/** Renews the feeds and starts the vaults' clock, without moving any price. */
export const OPENING_CALL: Hex = encodeFunctionData({ abi, functionName: 'run', args: [[reportPrices, payYield]] });

/** One step of a random walk that is pulled back towards the starting prices. */
export function advance({ round, ether, tether }: Market, random: Random): Market {
  const walk = (value: number, { step, pull }: typeof ETHER_WALK): number => value * (1 - pull) + step * normal(random);
  return { round: round + 1, ether: walk(ether, ETHER_WALK), tether: walk(tether, TETHER_WALK) };
}

/** The bot's calldata for a round. The two USDC/WETH pools trade every time; the quieter ones take turns. */
export function roundCall({ round, ether, tether }: Market, random: Random): Hex {
  const moves = [
    steer('steerV3', USDC_WETH.address, USDC_WETH, ether),
    steer('steerV2', SANDBOX_CONTRACTS.v2Pair.address, USDC_WETH, ether),
  ];
  if (round % 3 === 0) moves.push(steer('steerV3', DAI_WETH.address, DAI_WETH, ether));
  if (round % 3 === 1) moves.push(steer('steerV3', USDC_USDT.address, USDC_USDT, tether));
  if (round % 3 === 2) moves.push(curveTrade(random));
  if (round % ROUNDS_PER_REPORT === 0) moves.push(reportPrices);
  if (round % ROUNDS_PER_YIELD === 0) moves.push(payYield);
  return encodeFunctionData({ abi, functionName: 'run', args: [moves] });
}

function steer(functionName: 'steerV2' | 'steerV3', address: Address, pool: Pool, logPrice: number): Hex {
  const limits = [worth(pool.token0, LARGEST_TRADE_DOLLARS), worth(pool.token1, LARGEST_TRADE_DOLLARS)] as const;
  return encodeFunctionData({ abi, functionName, args: [address, sqrtPriceAt(pool, Math.exp(logPrice)), ...limits] });
}

function curveTrade(random: Random): Hex {
  const { length } = CURVE_COINS;
  const a = Math.floor(random() * length);
  const b = (a + 1 + Math.floor(random() * (length - 1))) % length;
  const dollars = 200 + Math.round(random() ** 3 * 2_000_000) / 100;
  const [amountA = 0n, amountB = 0n] = [a, b]
    .map((index) => CURVE_COINS[index])
    .map((coin) => coin && worth(coin, dollars));
  const args = [SANDBOX_CONTRACTS.curvePool.address, BigInt(a), BigInt(b), amountA, amountB] as const;
  return encodeFunctionData({ abi, functionName: 'tradeCurve', args });
}

/** The Box-Muller transform. */
function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}
