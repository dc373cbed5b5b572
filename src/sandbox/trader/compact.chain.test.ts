import { type Address, encodeFunctionData, erc20Abi } from 'viem';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { connectNode, type NodeClient, transact, wallClock } from '../node.ts';
import { TRADER } from '../recipes/accounts.ts';
import { type Sandbox, startSandbox } from '../sandbox.ts';
import { compactChain } from './compact.ts';

const dai = SANDBOX_CONTRACTS.dai.address;

let sandbox: Sandbox;
let node: NodeClient;

beforeAll(async () => {
  sandbox = await startSandbox({ trader: false });
  node = connectNode(sandbox.nodeUrl);
});
afterAll(() => sandbox.stop());

const balance = () =>
  node.readContract({ address: dai, abi: erc20Abi, functionName: 'balanceOf', args: [SANDBOX_WALLET] });
const transfer = (from: Address, to: Address, amount: bigint) =>
  transact(node, {
    from,
    to: dai,
    data: encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [to, amount] }),
  });

test('old blocks go, while balances, nonces, recent logs and the clock carry on', async () => {
  await node.mine({ blocks: 600, interval: 0 });
  await transfer(SANDBOX_WALLET, TRADER, await balance());
  const observe = async () => ({
    genesis: (await node.getBlock({ blockNumber: 0n })).hash,
    latest: (await node.getBlock()).hash,
    ether: await node.getBalance({ address: SANDBOX_WALLET }),
    nonce: await node.getTransactionCount({ address: SANDBOX_WALLET }),
    logs: await node.getLogs({ address: dai, fromBlock: 0n }),
    dai: await balance(),
  });
  const before = await observe();

  await compactChain(node);
  expect(await observe()).toEqual(before);
  expect(before).toMatchObject({ dai: 0n, nonce: 1, logs: [{ blockNumber: 602n }] });
  await expect(node.getBlock({ blockNumber: 50n })).rejects.toThrow('could not be found');

  expect(await transfer(TRADER, SANDBOX_WALLET, 5n)).toBe(true);
  const next = await node.getBlock();
  expect(next).toMatchObject({ number: 603n, parentHash: before.latest });
  expect(Math.abs(Number(next.timestamp) - wallClock())).toBeLessThan(5);
});

test('a transaction that waits to be mined is not lost', async () => {
  await node.setAutomine(false);
  await node.sendUnsignedTransaction({ from: SANDBOX_WALLET, to: TRADER, value: 1n });
  await compactChain(node);
  expect(await node.getTxpoolStatus()).toEqual({ pending: 1, queued: 0 });
});
