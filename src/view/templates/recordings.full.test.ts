// Recorded mainnet code, with no service to name its functions.
import { readFileSync } from 'node:fs';
import { type Abi, type Address, parseAbi } from 'viem';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { isSetAside } from '../../../test/holdout.ts';
import { type Recording, startRecording } from '../../../test/recordings.ts';
import { numberIn, shown, tabsOf } from '../../../test/shown.ts';
import { normalizeAbi } from '../../abi/normalize.ts';
import { customChain } from '../../chain/chains.ts';
import { type Connection, connect } from '../../chain/connection.ts';
import { ask, firstValue } from '../../chain/query.ts';
import { SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { schemaShape } from '../../schema/validate.ts';
import { generateSchema } from '../generate/generate.ts';
import { kindOf } from '../kind/kind.ts';
import { printFields } from '../live/figures.ts';
import { type OpenedView, openView, withAbi } from '../open.ts';

interface Recorded {
  open(address: Address, abi?: Abi): Promise<OpenedView>;
  /** The contract's own answer, as a float, which is exact enough to check a figure against. */
  call(to: Address, fn: string, ...args: unknown[]): Promise<number>;
}

const YEAR = 31_536_000;

function recorded(name: string, tests: (chain: Recorded) => void): void {
  describe(name, () => {
    let recording: Recording;
    let connection: Connection;
    beforeAll(async () => {
      recording = await startRecording(`${name}.json.gz`);
      connection = connect(customChain(recording.chainId, recording.url));
    });
    afterAll(() => recording.stop());
    tests({
      open: (address, abi) =>
        openView(connection, address, {
          account: SANDBOX_WALLET,
          services: {},
          amend: abi && (async (contract) => withAbi(contract, { abi, source: 'pasted' })),
        }),
      call: async (to, fn, ...args) =>
        Number(firstValue((await ask(connection, [{ to, fn, args, returns: 'uint256' }])).answers[0])),
    });
  });
}

recorded('ethereum-2024-05', ({ open, call }) => {
  test('the USDC/WETH pools have the prices that their recorded state gives', async () => {
    const [v2, v3] = await Promise.all([
      open('0xb4e16d0168e52d35cacd2c6185b44281ec28c9dc'),
      open('0x88e6a0c2ddd26feeb64f039a2c41296fcb3f5640'),
    ]);
    // 54,350,227.842369 USDC over 14,261.4117 WETH, and 10^12 / (1.2839564e33 / 2^96)^2.
    expect([shown(v2).price, shown(v3).price]).toEqual(['3,811.00 USDC per WETH', '3,807.66 USDC per WETH']);
    expect([v2.schema.classified_by, v3.schema.classified_by]).toEqual(['bytecode', 'factory']);
  });

  test("Curve's 3pool", async () => {
    const pool = '0xbebc44782c7db0a1a60cb6fe97d0b483032ff1c7';
    const figures = shown(await open(pool));
    expect(figures).toMatchObject({ A: '2,000', fee: '0.01%', 'balances.1.held': '64,949,346.62 USDC' });
    expect(numberIn(figures.price)).toBeCloseTo(
      (await call(pool, 'get_dy(int128,int128,uint256)', 1n, 0n, 10n ** 6n)) / 1e18,
      5,
    );
  });

  test("tricrypto has each coin's own decimals, and no shares by count", async () => {
    const figures = shown(await open('0xd51a44d3fae010294c616388b506acda1bfaae46'));
    expect(figures).toMatchObject({ 'balances.1.held': '308.69 WBTC', 'balances.2.held': '5,992.27 WETH' });
    expect(figures).not.toHaveProperty(['balances.1.share']);
  });

  test("Comet's rate is the one that it gives itself", async () => {
    const comet = '0xc3d688b66703497daa19211eedff47f25384cdc3';
    const figures = shown(await open(comet));
    const rate = await call(comet, 'getBorrowRate(uint256)', BigInt(await call(comet, 'getUtilization()')));
    expect(numberIn(figures.borrow_apy)).toBeCloseTo(Math.expm1((rate / 1e18) * YEAR) * 100, 2);
    expect(figures['collateral.0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2.ltv']).toBe('82.50%');
  });

  test('stETH', async () => {
    const lido = '0xae7ab96520de3a18e5e111b5eaab095312d7fe84';
    const view = await open(lido);
    const [pooled, shares] = [await call(lido, 'getTotalPooledEther()'), await call(lido, 'getTotalShares()')];
    expect(numberIn(shown(view).rate)).toBeCloseTo(pooled / shares, 3);
    expect(numberIn(shown(view).total_staked)).toBeCloseTo(pooled / 1e18, 1);
    expect([view.schema.kind, tabsOf(view)]).toEqual(['staking', ['Stake', 'Send']]);
  });

  test("Chainlink's ETH feed", async () => {
    const figures = shown(await open('0x5f4ec3df9cbd43714fe2740f5e3616155c5b8419'));
    expect(figures).toMatchObject({ price: '3,813.10', updated: '2024-05-23 15:23:11 UTC', age: '2h 14m 12s' });
  });

  test("Maker's savings rate is an APY", async () => {
    expect(shown(await open('0x197e90f9fad81970ba7976f33cbd77088e5d7cf7')).dsr).toBe('15.00% APY');
  });

  test('Aave V2 gets the lending template, and an aToken can be sent but not minted', async () => {
    const market = await open('0x7d2768de32b0b80b7a3454c06bdac94a69ddc7a9');
    expect([shown(market).health_factor, tabsOf(market)]).toEqual([
      'no debt',
      ['Supply', 'Withdraw', 'Borrow', 'Repay'],
    ]);
    expect(tabsOf(await open('0x4d5f47fa6a74757f35c14fd3a6ef8e3c9bc514e8'))).toEqual(['Send']);
  });

  test('a Balancer pool whose holdings were not recorded has its fee, and no price', async () => {
    const figures = shown(await open('0xf16aee6a71af1a9bc8f56975a4c2705ca7a782bc'));
    expect([figures.fee, figures.price]).toEqual(['1.00%', undefined]);
  });
});

recorded('ethereum-2023-04', ({ open, call }) => {
  test("Stargate's ether pool is a bridge, once its ABI is given", async () => {
    const pool = '0x101816545f6bd2b1076434b54383a1e633390a2e';
    const abi = parseAbi([
      'function token() view returns (address)',
      'function swapRemote(uint16 srcChainId, uint256 srcPoolId, address to, (uint256,uint256,uint256,uint256,uint256,uint256) swap)',
      'function sendCredits(uint16 dstChainId, uint256 dstPoolId)',
      'function createChainPath(uint16 dstChainId, uint256 dstPoolId, uint256 weight)',
    ]);
    const { schema, snapshot } = await open(pool, abi);
    const held = await call('0x72e2f4830b9e45d52f80ac08cb2bec0fef72ed9c', 'balanceOf(address)', pool);
    expect([schema.kind, held > 0]).toEqual(['bridge', true]);
    expect(Number(printFields(schema, snapshot.answers, 'ETH').find(({ id }) => id === 'held')?.raw)).toBe(held);
  });
});

recorded('ethereum-2020-10', ({ open, call }) => {
  test('cUSDC', async () => {
    const market = '0x39aa39c021dfbae8fac545936693ac917d5e7563';
    const figures = shown(await open(market));
    const [cash = 0, borrows = 0, reserves = 0, rate = 0] = await Promise.all(
      ['getCash', 'totalBorrows', 'totalReserves', 'supplyRatePerBlock'].map((name) => call(market, `${name}()`)),
    );
    expect(numberIn(figures.total_supplied)).toBeCloseTo((cash + borrows - reserves) / 1e6, 0);
    expect(numberIn(figures.supply_apy)).toBeCloseTo(Math.expm1(((rate / 1e18) * YEAR) / 12) * 100, 2);
  });

  test('a MasterChef is known by its selectors alone', async () => {
    const view = await open('0x0d97bac371c34fbeccbbe64970453346e4e2bab3');
    expect([view.schema.kind, shown(view).pools, tabsOf(view)]).toEqual(['staking', '9', ['Stake', 'Withdraw']]);
  });
});

recorded('base-2025-10', ({ open, call }) => {
  test("Aerodrome's Slipstream pool is priced, and is not taken for Uniswap's", async () => {
    const pool = '0xb2cc224c1c9fee385f8ad6a55b4d94e92359dc59';
    const view = await open(pool);
    expect(numberIn(shown(view).price)).toBeCloseTo(((await call(pool, 'slot0()')) / 2 ** 96) ** 2 * 1e12, 1);
    expect(view.schema.playbook_forms).toEqual([]);
  });
});

test("each ABI of the corpus gives a valid schema, with the classifier's kind and at most four tabs", () => {
  const lines = readFileSync(new URL('../../../../shared/corpus/families.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const rows = lines
    .map((line): { project: string; abi: Abi } => JSON.parse(line))
    .filter(({ project }) => !isSetAside(project));
  for (const row of rows) {
    const abi = normalizeAbi(row.abi);
    const { schema } = generateSchema({ abi });
    const stored = JSON.parse(JSON.stringify(schema));
    expect(schemaShape.parse(stored)).toEqual(stored);
    expect(schema.kind).toBe(kindOf(abi));
    expect(tabsOf({ schema }).length).toBeLessThanOrEqual(4);
    expect(new Set(tabsOf({ schema })).size).toBe(tabsOf({ schema }).length);
    expect(new Set(schema.display_fields.map(({ id }) => id)).size).toBe(schema.display_fields.length);
  }
});
