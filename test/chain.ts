import { type Address, createTestClient, http, publicActions, walletActions } from 'viem';
import { foundry } from 'viem/chains';
import { sandboxChain } from '../src/chain/chains.ts';
import { connect } from '../src/chain/connection.ts';
import { SANDBOX_WALLET } from '../src/chain/sandbox.ts';
import { compileSolidity } from '../src/sandbox/solidity.ts';

/** Compiles a test's own contracts, and gives a client that deploys them on a node. */
export async function workshop(url: string, source: string) {
  const compiled = await compileSolidity({
    'Test.sol': `// SPDX-License-Identifier: MIT\npragma solidity ^0.8.0;\n${source}`,
  });
  const client = createTestClient({
    chain: foundry,
    mode: 'anvil',
    account: SANDBOX_WALLET as Address,
    transport: http(url),
    pollingInterval: 10,
  })
    .extend(publicActions)
    .extend(walletActions);
  async function deploy(name: string, ...args: unknown[]) {
    const { abi, bytecode } = compiled[name]!;
    const receipt = await client.waitForTransactionReceipt({
      hash: await client.deployContract({ abi, bytecode, args }),
    });
    return { abi, address: receipt.contractAddress! };
  }
  return { client, deploy, connection: connect(sandboxChain(url)) };
}
