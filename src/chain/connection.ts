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
