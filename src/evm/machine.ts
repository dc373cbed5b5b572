import { createCustomCommon, Hardfork, Mainnet } from '@ethereumjs/common';
import { createEVM, type EVM, type EVMOpts, type EVMResult, type Message } from '@ethereumjs/evm';
import { cacheJumpAnalysis } from './jump-cache.ts';
import type { Overlay } from './overlay.ts';

export interface MachineOptions extends EVMOpts {
  /** Stands in for the hash function, to see what is hashed. */
  keccak256?(data: Uint8Array): Uint8Array;
}

/** An EVM with Ethereum's current rules and another chain's id. */
export async function createMachine(
  chainId: number,
  state: Overlay,
  { keccak256, ...options }: MachineOptions = {},
): Promise<EVM> {
  const common = createCustomCommon({ chainId }, Mainnet, { hardfork: Hardfork.Osaka, customCrypto: { keccak256 } });
  const evm = await createEVM({ ...options, common, stateManager: state });
  cacheJumpAnalysis(evm);
  return evm;
}

/** Reports each call or creation as it ends, inner ones first. The listener may still change the result. */
export function onMessageEnd(evm: EVM, listener: (message: Message, result: EVMResult) => void): void {
  const open: Message[] = [];
  evm.events.on('beforeMessage', (message) => void open.push(message));
  evm.events.on('afterMessage', (result) => listener(open.pop() as Message, result));
}
