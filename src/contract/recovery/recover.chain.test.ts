import type { Abi, Address } from 'viem';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { canonicalType, isRead, signatureOf } from '../../abi/signature.ts';
import { sandboxChain } from '../../chain/chains.ts';
import { connect } from '../../chain/connection.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { type Sandbox, startSandbox } from '../../sandbox/sandbox.ts';
import { resolveContract } from '../resolve.ts';

const { v2Pair, v3Pool, aavePool, vault, weth } = SANDBOX_CONTRACTS;

let sandbox: Sandbox;
beforeAll(async () => {
  sandbox = await startSandbox({ trader: false });
});
afterAll(() => sandbox.stop());

async function publishedAbi(address: Address): Promise<Abi> {
  const response = await sandbox.routes.request(`/sourcify/v2/contract/31337/${address}?fields=abi`);
  return ((await response.json()) as { abi: Abi }).abi;
}

/** All that a caller relies on. */
function outline(abi: Abi): string[] {
  return abi.flatMap((item) => {
    if (item.type === 'event') return `${signatureOf(item)} ${item.inputs.map((input) => Number(input.indexed))}`;
    if (item.type !== 'function') return [];
    return `${signatureOf(item)} ${isRead(item) ? 'read' : item.stateMutability} ${item.outputs.map(canonicalType)}`;
  });
}

test.each([v2Pair, v3Pool, aavePool, vault, weth])('$name is recovered offline', async ({ address }) => {
  const contract = await resolveContract(connect(sandboxChain(sandbox.nodeUrl)), address, { services: {} });
  const published = outline(await publishedAbi(contract.hops.at(-1)?.to ?? address));
  const recovered = outline(contract.abi);
  expect(contract.abiSource).toBe('bytecode');
  expect(published.length).toBeGreaterThan(10);
  expect(published.filter((line) => !recovered.includes(line))).toEqual([]);
});
