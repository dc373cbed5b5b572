import type { Abi, Address } from 'viem';
import { deployContract } from 'viem/actions';
import { SANDBOX_WALLET } from '../../src/chain/sandbox.ts';
import { connectNode } from '../../src/sandbox/node.ts';
import { compileSolidity } from '../../src/sandbox/solidity.ts';

export const TICKER_VALUES = 60;

/** A contract whose every value changes with every block. */
export interface Ticker {
  name: string;
  address: Address;
  abi: Abi;
  tick(): Promise<void>;
  /** What it should show at the latest block. */
  figures(): Promise<string[]>;
}

const BASES = Array.from({ length: TICKER_VALUES }, (_, index) => (index + 101) * 1_000_000);
const GETTERS = BASES.map(
  (base, index) => `function reading${index + 10}() external view returns (uint256) { return ${base} + block.number; }`,
);
const SOURCE = `pragma solidity ^0.8.0; contract Ticker { ${GETTERS.join('\n')} }`;

export async function deployTicker(rpc: string): Promise<Ticker> {
  const { Ticker: compiled } = await compileSolidity({ 'Ticker.sol': SOURCE });
  if (!compiled) throw new Error('The ticker did not compile.');
  const { abi, bytecode } = compiled;
  const chain = connectNode(rpc);
  const hash = await deployContract(chain, { abi, bytecode, account: SANDBOX_WALLET, chain: null });
  const { contractAddress: address } = await chain.waitForTransactionReceipt({ hash, pollingInterval: 50 });
  if (!address) throw new Error('The ticker was not deployed.');
  return {
    name: 'Ticker',
    address,
    abi,
    tick: () => chain.mine({ blocks: 1 }),
    async figures() {
      const block = Number(await chain.getBlockNumber({ cacheTime: 0 }));
      return BASES.map((base) => (base + block).toLocaleString('en-US'));
    },
  };
}
