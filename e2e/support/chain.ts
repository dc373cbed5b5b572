import { type Address, createTestClient, erc20Abi, type Hex, http, parseAbi, publicActions, walletActions } from 'viem';
import { foundry } from 'viem/chains';
import { ANVIL_ACCOUNTS, SANDBOX_WALLET } from '../../src/chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../src/chain/sandbox-contracts.ts';
import { compileSolidity } from '../../src/sandbox/solidity.ts';

export const at = Object.fromEntries(
  Object.entries(SANDBOX_CONTRACTS).map(([name, { address }]) => [name, address]),
) as unknown as Record<keyof typeof SANDBOX_CONTRACTS, Address>;
export const ME = SANDBOX_WALLET;
/** An account that the sandbox does not use. */
export const OTHER = ANVIL_ACCOUNTS[8];
export const V3_ROUTER = '0xE592427A0AEce92De3Edee1F18E0157C05861564';

/** The test's own view of the chain, which shares no code with the app's. */
export function chainAt(url: string) {
  const client = createTestClient({ chain: foundry, mode: 'anvil', transport: http(url), pollingInterval: 20 })
    .extend(publicActions)
    .extend(walletActions);

  const read = (address: Address, signature: string, ...args: unknown[]) =>
    client.readContract({
      address,
      abi: parseAbi([`function ${signature}`] as string[]),
      functionName: signature.split('(')[0]!,
      args,
    });

  async function send(account: Address, address: Address, signature: string, ...args: unknown[]) {
    const abi = parseAbi([`function ${signature}`] as string[]);
    // An estimate is too low when the next block falls in a later second.
    const hash = await client.writeContract({
      gas: 25_000_000n,
      account,
      address,
      abi,
      functionName: signature.split('(')[0]!,
      args,
    });
    if ((await client.waitForTransactionReceipt({ hash })).status !== 'success')
      throw new Error(`${signature} reverted`);
  }

  return {
    client,
    read,
    send,
    balance: (address: Address, holder: Address = ME) =>
      client.readContract({ address, abi: erc20Abi, functionName: 'balanceOf', args: [holder] }),
    allowance: (address: Address, spender: Address, holder: Address = ME) =>
      client.readContract({ address, abi: erc20Abi, functionName: 'allowance', args: [holder, spender] }),
    nonce: (address: Address = ME) => client.getTransactionCount({ address }),

    /** Another account sells ether in the V3 pool, which lowers its price. */
    async sellEther(amount: bigint) {
      await client.setBalance({ address: OTHER, value: amount + 10n ** 20n });
      await client.waitForTransactionReceipt({
        hash: await client.sendTransaction({ account: OTHER, to: at.weth, value: amount }),
      });
      await send(OTHER, at.weth, 'approve(address, uint256)', V3_ROUTER, amount);
      await send(
        OTHER,
        V3_ROUTER,
        'exactInputSingle((address, address, uint24, address, uint256, uint256, uint256, uint160))',
        [at.weth, at.usdc, 500, OTHER, 2n ** 40n, amount, 0n, 0n],
      );
    },

    /** Deploys the contract of that name, unverified. */
    async deploy(name: string, source: string, ...args: unknown[]) {
      const { abi, bytecode } = (
        await compileSolidity({ 'Test.sol': `// SPDX-License-Identifier: MIT\npragma solidity ^0.8.0;\n${source}` })
      )[name]!;
      const hash = await client.deployContract({ account: OTHER, abi, bytecode: bytecode as Hex, args });
      return { abi, address: (await client.waitForTransactionReceipt({ hash })).contractAddress! };
    },
  };
}
