import type { Address } from 'viem';
import { expect, test } from 'vitest';
import { EIGHTEEN, type Imitation, openImitation, SIX, token, USER } from '../../../../test/imitation.ts';
import { shown, tabsOf } from '../../../../test/shown.ts';

const E18 = 10n ** 18n;
const TOKENS: Imitation = { 'token0() view returns (address)': EIGHTEEN, 'token1() view returns (address)': SIX };
const PAIR: Imitation = {
  ...token('LP', 18, { [USER]: 2n * E18 }),
  ...TOKENS,
  'swap(uint256, uint256, address, bytes)': undefined,
  'getReserves() view returns (uint256, uint256, uint256)': [100n * E18, 300_000_000n, 0n],
};

test.each([
  [false, '3.00000 SIX per TEEN', 'Volatile'],
  [true, '1.20000 SIX per TEEN', 'Stable'],
])('a Solidly pool with stable %s is priced on its own curve', async (isStable, price, curve) => {
  const view = await openImitation({
    ...PAIR,
    'stable() view returns (bool)': isStable,
    'getAmountOut(uint256, address) view returns (uint256)': (amount: bigint) => (amount * 1_200_000n) / E18,
    'claimable1(address) view returns (uint256)': 1_000_000n,
    'index1() view returns (uint256)': 750_000n,
    'supplyIndex1(address) view returns (uint256)': 250_000n,
  });
  expect(shown(view)).toMatchObject({ price, curve, fees1: '2.00 SIX' });
});

test('a weighted fork of V2 gets no price from its reserves', async () => {
  const view = await openImitation({ ...PAIR, 'getTokenWeights() view returns (uint32, uint32)': [80, 20] });
  expect(shown(view)).not.toHaveProperty('price');
});

test('an Algebra pool has a price, and a fee for each direction', async () => {
  const view = await openImitation({
    ...TOKENS,
    'tickSpacing() view returns (int24)': 60,
    'globalState() view returns (uint160 price, int24 tick, uint16 feeZto, uint16 feeOtz)': [
      2n ** 97n / 10n ** 6n,
      -262_462,
      150,
      3_000,
    ],
  });
  expect(shown(view)).toMatchObject({ price: '4.00000 SIX per TEEN', fee0: '0.015%', fee1: '0.30%', tick: '-262,462' });
});

test('a Balancer V1 pool is priced by its weights', async () => {
  const view = await openImitation({
    ...token('BPT', 18),
    'getCurrentTokens() view returns (address[])': [EIGHTEEN, SIX],
    'getSwapFee() view returns (uint256)': E18 / 100n,
    'getBalance(address) view returns (uint256)': (of: Address) => (of === SIX ? 200_000_000n : 100n * E18),
    'getNormalizedWeight(address) view returns (uint256)': (of: Address) => ((of === SIX ? 2n : 8n) * E18) / 10n,
    'swapExactAmountIn(address tokenIn, uint256 amount, address tokenOut, uint256 least, uint256 maxPrice)': undefined,
  });
  expect(shown(view)).toMatchObject({ price: '8.00000 SIX per TEEN', fee: '1.00%' });
  expect(tabsOf(view)).toEqual(['Swap']);
});

test('a Curve pool that holds ether shows it as such, and has no Swap tab', async () => {
  const view = await openImitation(
    {
      'coins(uint256) view returns (address)': (index: bigint) => [`0x${'e'.repeat(40)}`, EIGHTEEN][Number(index)],
      'balances(uint256) view returns (uint256)': (index: bigint) => [30n * E18, 10n * E18][Number(index)],
      'get_dy(int128, int128, uint256) view returns (uint256)': (_i: bigint, _j: bigint, dx: bigint) =>
        (dx * 99n) / 100n,
      'exchange(int128 i, int128 j, uint256 dx, uint256 min_dy) payable': undefined,
      'add_liquidity(uint256[2], uint256) payable': undefined,
      'A() view returns (uint256)': 50n,
    },
    {},
    { chainId: 1 },
  );
  expect(view.schema.title).toBe('ETH/TEEN');
  expect(shown(view)).toMatchObject({
    price: '0.99 ETH per TEEN',
    'balances.0.held': '30.00 ETH',
    'balances.0.share': '75.00%',
  });
  expect(tabsOf(view)).toEqual([]);
});
