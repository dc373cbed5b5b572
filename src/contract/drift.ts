import { type Address, type Hex, keccak256 } from 'viem';
import type { Connection } from '../chain/connection.ts';
import { readCall, readCode } from '../evm/node-state.ts';
import { readSlots } from '../evm/read-slots.ts';
import type { Contract, Pointer } from './contract.ts';

/**
 * True when calls to the contract no longer reach the code that it was resolved to. Every request starts before this
 * returns, and there is none for code that cannot change. It rejects when the node fails: that is not "no drift".
 */
export async function hasDrifted(
  { rpc }: Connection,
  contract: Contract,
  { thorough = false }: { thorough?: boolean } = {},
): Promise<boolean> {
  const pointers = thorough ? [...contract.pointers, ...codePointers(contract)] : contract.pointers;
  const inStorage = new Map<Address, (Pointer & { slot: Hex })[]>();
  const checks: Promise<boolean>[] = [];
  for (const pointer of pointers) {
    const { address, slot, data } = pointer;
    if (slot) inStorage.set(address, [...(inStorage.get(address) ?? []), { ...pointer, slot }]);
    else {
      // A registry may answer each proxy differently, so it is asked in the proxy's name.
      const answer = data ? readCall(rpc, { from: contract.address, to: address, data }) : readCode(rpc, address);
      checks.push(answer.then((value) => holds(pointer, value)));
    }
  }
  for (const [address, group] of inStorage) {
    const slots = group.map((pointer) => pointer.slot);
    checks.push(readSlots(rpc, address, slots).then((words) => group.every((one, at) => holds(one, words[at]))));
  }
  return (await Promise.all(checks)).includes(false);
}

function holds({ at, value }: Pointer, answer: Hex | undefined): boolean {
  if (answer === undefined) return false;
  return at === undefined ? keccak256(answer) === value : answer.toLowerCase().startsWith(value.slice(2), 2 + at * 2);
}

function codePointers({ address, codeHash, hops }: Contract): Pointer[] {
  return [{ address, value: codeHash }, ...hops.map((hop) => ({ address: hop.to, value: hop.codeHash }))];
}
