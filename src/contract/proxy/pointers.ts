import { type Address, type Hex, hexToBytes, keccak256, numberToHex } from 'viem';
import type { ChainAccount } from '../../evm/chain-state.ts';
import type { BaseState } from '../../evm/overlay.ts';
import type { Sighting } from '../../evm/watch.ts';
import type { Pointer } from '../contract.ts';

/** Any 20 bytes of this word are the same address, wherever in a slot the code looks. */
const PLANTED_WORD: Hex = `0x${'7b'.repeat(32)}`;
const PLANTED_ADDRESS = PLANTED_WORD.slice(0, 42);
const PLANTED_ACCOUNT: ChainAccount = {
  code: Uint8Array.of(0),
  codeHash: hexToBytes(PLANTED_WORD),
  balance: 0n,
  nonce: 1n,
};
/** A proxy reads a few slots before it delegates. Each one tried costs three runs. */
const MAX_SLOTS_TRIED = 12;

/**
 * Where the address of the target came from: the slot or call that gave it, and then in turn where the address of
 * that call came from. Only the address is watched, not what is packed beside it.
 */
export function sourcesOf(contract: Address, { slots, calls }: Sighting, target: Address): Pointer[] {
  if (BigInt(target) === 0n) return [];
  const pointers: Pointer[] = [];
  for (const [slot, word] of slots) {
    const at = offsetOf(target, word);
    if (at !== undefined) pointers.push({ address: contract, slot, at, value: target });
  }
  const index = calls.findLastIndex(({ result }) => offsetOf(target, result) !== undefined);
  const call = calls[index];
  if (!call) return pointers;
  const pointer = { address: call.to, data: call.data, at: offsetOf(target, call.result), value: target };
  return [...pointers, pointer, ...sourcesOf(contract, { slots, calls: calls.slice(0, index) }, call.to)];
}

/** Every call that was made, for a target that was computed in a way that cannot be followed. */
export function everyCall({ calls }: Sighting): Pointer[] {
  return calls.map(({ to, data, result }) => ({ address: to, data, value: keccak256(result) }));
}

/**
 * The slots that steer a call without holding its target: a version number, or a place for an implementation that is
 * still empty. Each is changed in turn, and counts if the call then goes elsewhere. A counter or a pause flag does not.
 */
export async function steeringSlots(
  contract: Address,
  sighting: Sighting,
  known: readonly Pointer[],
  state: BaseState,
  rerun: (state: BaseState) => Promise<Sighting>,
): Promise<Pointer[]> {
  const pointers: Pointer[] = [];
  const others = [...sighting.slots].filter(([slot]) => !known.some((pointer) => pointer.slot === slot));
  for (const [slot, value] of others.slice(-MAX_SLOTS_TRIED)) {
    for (const changed of [PLANTED_WORD, shifted(value, 1n), shifted(value, -1n)]) {
      const { target } = await rerun({
        account: (address) => (address === PLANTED_ADDRESS ? PLANTED_ACCOUNT : state.account(address)),
        slot: (address, key) =>
          address === contract && key === slot ? changed : (state.slot(address, key) ?? PLANTED_WORD),
      });
      if (!target || target === sighting.target) continue;
      pointers.push({ address: contract, slot, at: 0, value });
      break;
    }
  }
  return pointers;
}

function shifted(word: Hex, by: bigint): Hex {
  return numberToHex(BigInt.asUintN(256, BigInt(word) + by), { size: 32 });
}

function offsetOf(address: Address, data: Hex): number | undefined {
  const index = data.indexOf(address.slice(2), 2);
  return index > 0 && index % 2 === 0 ? index / 2 - 1 : undefined;
}
