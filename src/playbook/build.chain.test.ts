import { afterAll, beforeAll, expect, test } from 'vitest';
import { addressBook } from '../chain/address-book.ts';
import { sandboxChain } from '../chain/chains.ts';
import { connect } from '../chain/connection.ts';
import { SANDBOX_WALLET } from '../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../chain/sandbox-contracts.ts';
import { reviewPlan } from '../plan/review.ts';
import { startSandbox } from '../sandbox/sandbox.ts';
import { buildAction } from './build.ts';
import type { Context } from './resolve.ts';

let sandbox: Awaited<ReturnType<typeof startSandbox>>;
let context: Context;
const SWAP = { asset_in: 'usdc', asset_out: 'WETH', amount: '3000', fee: '500' };

beforeAll(async () => {
  sandbox = await startSandbox({ trader: false });
  context = {
    connection: connect(sandboxChain(sandbox.nodeUrl)),
    account: SANDBOX_WALLET,
    now: BigInt(Math.floor(Date.now() / 1000)),
  };
});
afterAll(() => sandbox.stop());

test('the minimum is the quote less the slippage, and the deadline 20 minutes on', async () => {
  const { quote, steps } = await buildAction('uniswap_swap', { ...SWAP, slippage: '0.29%' }, context);
  expect(Number(quote!.expected) / 1e18).toBeCloseTo(1, 2);
  expect(quote!.minimum).toBe((quote!.expected * 9971n) / 10_000n);
  expect(steps[1]!.data).toContain((context.now + 1200n).toString(16).padStart(64, '0'));
});

test('where only the second router is deployed, the swap goes through it and keeps its deadline', async ({
  onTestFinished,
}) => {
  const book = addressBook(31337);
  const first = book.uniswapV3Router;
  book.uniswapV3Router = undefined;
  onTestFinished(() => void Object.assign(book, { uniswapV3Router: first }));

  const plan = await buildAction('uniswap_swap', SWAP, context);
  expect(plan.steps[1]).toMatchObject({ to: book.uniswapV3Router02, signature: 'multicall(uint256,bytes[])' });
  expect(plan.steps[1]!.args.map((line) => line.label)).toEqual(
    expect.arrayContaining(['deadline', 'amountOutMinimum']),
  );
  expect((await reviewPlan(context.connection, plan)).changes.map((change) => change.amount)).toEqual([
    -3_000_000_000n,
    plan.quote!.expected,
  ]);
  const late = await buildAction('uniswap_swap', SWAP, { ...context, now: context.now - 3_600n });
  expect((await reviewPlan(context.connection, late)).failure?.reason).toContain('the deadline has passed');
});

test.each([
  [{ asset_in: 'PEPE' }, /^asset_in: .*not a listed token/],
  [{ amount: '0' }, /^amount: .*more than zero/],
  [{ amount: '1.0000001' }, /^amount: /],
  [{ slippage: '50' }, /^slippage: .*at most 20/],
  [{ deadline: '1' }, /^deadline: .*passed/],
  [{ to: SANDBOX_CONTRACTS.usdc.address }, /^to: .*lost/],
  [{ to: `0x${'2'.padStart(40, '0')}` }, /^to: .*lost/],
  [{ recipient: SANDBOX_WALLET }, /"recipient" is not one of/],
  [{ fee: '10000' }, /no quote/],
])('%j is refused', async (change, message) => {
  await expect(buildAction('uniswap_swap', { ...SWAP, ...change }, context)).rejects.toThrow(message);
});
