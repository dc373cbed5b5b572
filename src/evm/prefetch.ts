import { type Address, type Hex, numberToHex } from 'viem';
import type { Rpc } from '../chain/rpc.ts';
import { addKey, type Keys } from './chain-state.ts';
import { wordOf } from './node-state.ts';
import type { SimulatedCall } from './simulation.ts';

/** Where compilers put a contract's first variables, and where EIP-1967 and ZeppelinOS proxies keep target and admin. */
export const LIKELY_SLOTS: readonly Hex[] = [
  ...Array.from({ length: 16 }, (_, slot) => numberToHex(slot, { size: 32 })),
  '0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc',
  '0xb53127684a568b3173ae13b9f8a6016e243e63b6e8ee1178d6a717850b5d6103',
  '0x7050c9e0f4ca769c69bd3a8ef740bc37934f8e2c036e5a723fd8ee048ed3f8c3',
  '0x10d6a54a4754c8869d6886b5f5d7fbfa5b4522237ea5c60d11bc4e7a1ff9390b',
];

const MAX_REMEMBERED_PLANS = 32;
/** A wrong guess costs four requests. */
const MAX_ADDRESSES_FROM_CALLDATA = 6;

/** Only which keys were read is kept, never their values. */
const remembered = new WeakMap<Rpc, Map<string, Keys>>();

/** The state that the calls will probably read. A wrong guess costs time and changes no result. */
export async function likelyKeys(rpc: Rpc, calls: readonly SimulatedCall[]): Promise<Keys> {
  const earlier = remembered.get(rpc)?.get(planKey(calls));
  if (earlier) return earlier;
  const keys: Keys = new Map();
  for (const { from, to, data } of calls) {
    const words = data.slice(10).match(/.{64}/g) ?? [];
    const addresses = words.filter((word) => /^0{24}(?!0{6})/.test(word)).map((word) => `0x${word.slice(24)}`);
    for (const address of [from, to, ...addresses.slice(0, MAX_ADDRESSES_FROM_CALLDATA)]) {
      addKey(keys, address.toLowerCase() as Address);
    }
  }
  await Promise.all(calls.map((call) => addAccessList(rpc, call, keys)));
  return keys;
}

export function rememberKeys(rpc: Rpc, calls: readonly SimulatedCall[], keys: Keys): void {
  const others = [...(remembered.get(rpc) ?? [])].slice(1 - MAX_REMEMBERED_PLANS);
  remembered.set(rpc, new Map(others).set(planKey(calls), keys));
}

async function addAccessList(rpc: Rpc, { from, to, data, value = 0n }: SimulatedCall, keys: Keys): Promise<void> {
  try {
    const { accessList } = await rpc.request<{ accessList: { address: Address; storageKeys: Hex[] }[] }>({
      method: 'eth_createAccessList',
      params: [{ from, to, data, value: numberToHex(value) }, 'latest'],
    });
    for (const { address, storageKeys } of accessList) {
      addKey(keys, address.toLowerCase() as Address);
      for (const slot of storageKeys) addKey(keys, address.toLowerCase() as Address, wordOf(slot));
    }
  } catch {
    // Many nodes lack the method, and a call that depends on an earlier one fails in it.
  }
}

function planKey(calls: readonly SimulatedCall[]): string {
  return calls.map(({ from, to, data }) => from + to + data.slice(0, 10)).join();
}
