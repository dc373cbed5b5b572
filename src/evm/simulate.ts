import type { EVMOpts, Message } from '@ethereumjs/evm';
import { type Address, hexToBytes } from 'viem';
import { SanctumError } from '../base/error.ts';
import type { Connection } from '../chain/connection.ts';
import { blockAfter, readLatestHeader } from './block.ts';
import { ChainState } from './chain-state.ts';
import { createMachine } from './machine.ts';
import { chainPrecompiles, logNativeTransfers } from './native.ts';
import { Overlay } from './overlay.ts';
import { LIKELY_SLOTS, likelyKeys, rememberKeys } from './prefetch.ts';
import type { SimulatedCall, SimulatedResult } from './simulation.ts';
import { runTransaction } from './transaction.ts';

/** EIP-7825's cap on a transaction. */
const GAS_LIMIT = 16_777_216n;
/** Missing state reads as zero and can make code loop, so the runs that only look for state get less gas. */
const SCOUTING_GAS_LIMIT = 2_000_000n;
/** A swap needs about ten rounds. */
const MAX_ROUNDS = 120;

/**
 * Runs calls in order, as transactions that pay no fee, in a block on top of the latest. It rejects when the node
 * fails or a call needs something that only the node has, and never returns a result that rests on missing state.
 */
export async function simulateLocally(
  { rpc, chain }: Connection,
  calls: readonly SimulatedCall[],
): Promise<SimulatedResult[]> {
  const [header, keys] = await Promise.all([readLatestHeader(rpc), likelyKeys(rpc, calls)]);
  const base = new ChainState(rpc, { block: header.number, likelySlots: LIKELY_SLOTS, maxRounds: MAX_ROUNDS });
  await base.fetch(keys);

  const block = blockAfter(header);
  const state = new Overlay(base);
  let current: Message | undefined;
  const evm = await createMachine(chain.id, state, {
    blockchain: blockHashes(base),
    customPrecompiles: chainPrecompiles(chain.id, state, () => current),
  });
  evm.events.on('beforeMessage', (message) => {
    current = message;
    if (message.to) refuseNodeOnlyCode(base, message.codeAddress.toString());
  });
  logNativeTransfers(evm);

  async function runAll(gasLimit: bigint): Promise<SimulatedResult[]> {
    state.reset();
    const results: SimulatedResult[] = [];
    for (const call of calls) results.push(await runTransaction(evm, state, call, block, gasLimit));
    return results;
  }

  await base.settle(() => runAll(SCOUTING_GAS_LIMIT));
  const results = await base.settle(() => runAll(GAS_LIMIT));
  rememberKeys(rpc, calls, base.used);
  return results;
}

function blockHashes(base: ChainState): EVMOpts['blockchain'] {
  return {
    getBlock: async (number) => ({ hash: () => hexToBytes(base.blockHash(BigInt(number)) ?? '0x00') }),
    putBlock: async () => {},
    shallowCopy() {
      return this;
    },
  };
}

/** Arbitrum's precompiles show as the single byte INVALID. Running that would report a failure that is not real. */
function refuseNodeOnlyCode(base: ChainState, address: Address): void {
  const code = BigInt(address) < 0x100n ? base.account(address)?.code : undefined;
  if (code?.length === 1 && code[0] === 0xfe) {
    throw new SanctumError(
      'cannot_simulate',
      "The call uses one of the chain's own precompiles, which only a node can run.",
    );
  }
}
