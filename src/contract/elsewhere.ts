import type { Address } from 'viem';
import type { Chain } from '../chain/chains.ts';
import type { Connection } from '../chain/connection.ts';
import { readCode } from '../evm/node-state.ts';

/** The chains on which an address has code. One that gave no answer is listed apart, since it may have some too. */
export async function chainsWithCode(
  connections: readonly Connection[],
  address: Address,
): Promise<{ found: Chain[]; unreachable: Chain[] }> {
  const codes = await Promise.all(connections.map(({ rpc }) => readCode(rpc, address).catch(() => undefined)));
  const chains = connections.map((connection) => connection.chain);
  return {
    found: chains.filter((_, index) => (codes[index] ?? '0x') !== '0x'),
    unreachable: chains.filter((_, index) => codes[index] === undefined),
  };
}
