import { erc20Abi } from 'viem';
import { expect, onTestFinished, test } from 'vitest';
import { startRecording } from '../../test/recordings.ts';
import { SANDBOX_CONTRACTS } from '../chain/sandbox-contracts.ts';
import { connectNode } from './node.ts';
import { MULTICALL3 } from './recipes/multicall.ts';

const { usdc, v3Pool } = SANDBOX_CONTRACTS;

test('a recording runs under its own chain id, with Multicall3 added', async () => {
  const { url, chainId, addresses, stop } = await startRecording('ethereum-2024-05.json.gz');
  onTestFinished(stop);
  const node = connectNode(url);
  expect([chainId, await node.getChainId()]).toEqual([1, 1]);
  expect(addresses).toContain(v3Pool.address);
  const contracts = [{ address: usdc.address, abi: erc20Abi, functionName: 'symbol' }] as const;
  expect(await node.multicall({ contracts, multicallAddress: MULTICALL3, allowFailure: false })).toEqual(['USDC']);
});

test('Multicall3 can be left out', async () => {
  const { url, stop } = await startRecording('ethereum-2020-10.json.gz', { multicall: false });
  onTestFinished(stop);
  expect(await connectNode(url).getCode({ address: MULTICALL3 })).toBeUndefined();
});
