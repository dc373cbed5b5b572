import { type Address, erc4626Abi, parseAbi, parseAbiItem } from 'viem';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { connectNode, type NodeClient, wallClock } from '../node.ts';
import { FEEDS } from '../recipes/feeds.ts';
import { DAI_WETH, USDC_USDT } from '../recipes/uniswap-v3.ts';
import { type Sandbox, startSandbox } from '../sandbox.ts';

const { v3Pool, v2Pair, curvePool, vault } = SANDBOX_CONTRACTS;

let sandbox: Sandbox;
let node: NodeClient;

beforeAll(async () => {
  sandbox = await startSandbox({ trader: true });
  node = connectNode(sandbox.nodeUrl);
});
afterAll(() => sandbox.stop());

async function etherPrice(blockNumber?: bigint): Promise<number> {
  const abi = parseAbi(['function slot0() view returns (uint160)']);
  return (
    1e12 /
    (Number(await node.readContract({ address: v3Pool.address, abi, functionName: 'slot0', blockNumber })) / 2 ** 96) **
      2
  );
}

test('the history runs from two minutes ago to now, with a readable price at each block', async () => {
  const latest = await node.getBlock();
  const numbers = Array.from({ length: Number(latest.number) }, (_, index) => BigInt(index + 1));
  const times = await Promise.all(
    numbers.map(async (blockNumber) => Number((await node.getBlock({ blockNumber })).timestamp)),
  );
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(Math.abs(times[0]! + 120 - wallClock())).toBeLessThan(15);
  expect(Math.abs(times.at(-1)! - wallClock())).toBeLessThan(10);

  const prices = await Promise.all(numbers.map(etherPrice));
  expect(new Set(prices).size).toBe(prices.length);
  for (const price of prices) expect(Math.abs(price - 3000)).toBeLessThan(50);
});

test('every pool has recent trades', async () => {
  const traded = new Set((await node.getLogs({ fromBlock: 0n })).map(({ address }) => address));
  for (const { address } of [v3Pool, v2Pair, curvePool, DAI_WETH, USDC_USDT])
    expect(traded).toContain(address.toLowerCase() as Address);
});

test('the price keeps moving, the feed follows it and the vault earns', async () => {
  const before = await etherPrice();
  await expect.poll(() => etherPrice(), { timeout: 10_000 }).not.toBe(before);

  const event = parseAbiItem('event AnswerUpdated(int256 indexed current, uint256 indexed roundId, uint256 updatedAt)');
  const report = (await node.getLogs({ address: FEEDS[0]!.address, event, fromBlock: 2n })).at(-1)!;
  expect(Number(report.args.current) / 1e8).toBeCloseTo(await etherPrice(report.blockNumber), 4);

  const assets = (blockNumber?: bigint) =>
    node.readContract({ address: vault.address, abi: erc4626Abi, functionName: 'totalAssets', blockNumber });
  await expect.poll(assets, { timeout: 30_000 }).toBeGreaterThan(await assets(1n));
});
