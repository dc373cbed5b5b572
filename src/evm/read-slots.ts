import type { Address, Hex } from 'viem';
import type { Rpc } from '../chain/rpc.ts';
import { readSlot, readWithCode, wordOf } from './node-state.ts';

/**
 * Replaces each word of its calldata with that storage slot, and returns them followed by a word of ones, which shows
 * that the node honoured the override.
 *
 *   PUSH1 0  loop: JUMPDEST DUP1 CALLDATALOAD SLOAD DUP2 MSTORE PUSH1 32 ADD DUP1 CALLDATASIZE GT PUSH1 loop JUMPI
 *   PUSH1 0 NOT DUP2 MSTORE PUSH1 32 ADD PUSH1 0 RETURN
 */
const SLOT_READER = '0x60005b803554815260200180361160025760001981526020016000f3';
const END_MARK = 'f'.repeat(64);
/** Up to this many slots are asked for one by one, which every node can do. */
const FEW_SLOTS = 2;

const withoutOverrides = new WeakSet<Rpc>();

/** Many slots of one account in one request, where the node allows. The first requests start at once. */
export async function readSlots(rpc: Rpc, address: Address, slots: readonly Hex[], block = 'latest'): Promise<Hex[]> {
  if (slots.length > FEW_SLOTS && !withoutOverrides.has(rpc)) {
    const words = await readSlotsAtOnce(rpc, address, slots, block);
    if (words) return words;
  }
  return Promise.all(slots.map((slot) => readSlot(rpc, address, slot, block)));
}

/** Undefined on a node that takes no overrides. */
export async function readSlotsAtOnce(
  rpc: Rpc,
  address: Address,
  slots: readonly Hex[],
  block: string,
): Promise<Hex[] | undefined> {
  if (withoutOverrides.has(rpc)) return undefined;
  const data: Hex = `0x${slots.map((slot) => wordOf(slot).slice(2)).join('')}`;
  const answer = await readWithCode(rpc, { to: address, data }, { address, code: SLOT_READER }, block);
  if (answer?.slice(data.length) === END_MARK) {
    return slots.map((_, index) => `0x${answer.slice(2 + index * 64, 66 + index * 64)}` as const);
  }
  withoutOverrides.add(rpc);
  return undefined;
}
