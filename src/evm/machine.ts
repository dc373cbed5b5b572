import { createCustomCommon, Hardfork, Mainnet } from '@ethereumjs/common';
import { createEVM, type EVM, type EVMOpts, type EVMResult, type Message } from '@ethereumjs/evm';
import type { Overlay } from './overlay.ts';

/** An EVM with Ethereum's current rules and another chain's id. */
export function createMachine(chainId: number, state: Overlay, options: EVMOpts = {}): Promise<EVM> {
  const common = createCustomCommon({ chainId }, Mainnet, { hardfork: Hardfork.Osaka });
  return createEVM({ ...options, common, stateManager: state });
}

/** Reports each call or creation as it ends, inner ones first. The listener may still change the result. */
export function onMessageEnd(evm: EVM, listener: (message: Message, result: EVMResult) => void): void {
  const open: Message[] = [];
  evm.events.on('beforeMessage', (message) => void open.push(message));
  evm.events.on('afterMessage', (result) => listener(open.pop() as Message, result));
}
