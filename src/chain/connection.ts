import { SanctumError } from '../base/error.ts';
import { createCallReader, type ReadCalls } from './calls.ts';
import type { Chain } from './chains.ts';
import { createRpc, type Rpc } from './rpc.ts';

/** The one way to a chain. Nothing above it knows whether that is a live chain or the sandbox. */
export interface Connection {
  chain: Chain;
  rpc: Rpc;
  read: ReadCalls;
}

export function connect(chain: Chain, rpc: Rpc = createRpc(chain.rpc)): Connection {
  return { chain, rpc, read: createCallReader(rpc) };
}

export async function readChainId(rpc: Rpc): Promise<number> {
  return Number(await rpc.request({ method: 'eth_chainId' }));
}

export async function checkChain({ rpc, chain }: Connection): Promise<void> {
  const actual = await readChainId(rpc);
  if (actual === chain.id) return;
  throw new SanctumError('wrong_chain', `The RPC endpoint is on chain ${actual}, not on ${chain.name} (${chain.id}).`);
}
