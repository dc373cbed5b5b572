import type { Address, Hex } from 'viem';
import { isExecutionFailure } from '../chain/calls.ts';
import { type Rpc, RpcError } from '../chain/rpc.ts';

export async function readCode(rpc: Rpc, address: Address, block = 'latest'): Promise<Hex> {
  return (await rpc.request<Hex>({ method: 'eth_getCode', params: [address, block] })).toLowerCase() as Hex;
}

/** Always 32 bytes, although some nodes trim leading zeros. */
export async function readSlot(rpc: Rpc, address: Address, slot: Hex, block = 'latest'): Promise<Hex> {
  return wordOf(await rpc.request<Hex>({ method: 'eth_getStorageAt', params: [address, slot, block] }));
}

/** What a call returns, or undefined when the contract fails it. A failure of the node still rejects. */
export async function readCall(rpc: Rpc, call: { from?: Address; to: Address; data: Hex }): Promise<Hex | undefined> {
  try {
    return await rpc.request<Hex>({ method: 'eth_call', params: [call, 'latest'] });
  } catch (error) {
    if (isExecutionFailure(error)) return undefined;
    throw error;
  }
}

/** A call while `code` stands at `address`. Undefined when the call fails or the node takes no overrides. */
export async function readWithCode(
  rpc: Rpc,
  call: { from?: Address; to: Address; data: Hex },
  { address, code }: { address: Address; code: Hex },
  block = 'latest',
): Promise<Hex | undefined> {
  try {
    return await rpc.request<Hex>({ method: 'eth_call', params: [call, block, { [address]: { code } }] });
  } catch (error) {
    if (error instanceof RpcError) return undefined;
    throw error;
  }
}

export function wordOf(value: Hex): Hex {
  return `0x${value.slice(2).toLowerCase().padStart(64, '0')}`;
}

/** The address that a 32-byte word holds, if it holds one and nothing else. */
export function addressIn(word: Hex | undefined): Address | undefined {
  return word && /^0x0{24}(?!0{40})\w{40}$/.test(word) ? `0x${word.slice(26)}` : undefined;
}
