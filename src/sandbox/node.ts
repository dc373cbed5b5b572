import { gunzipSync } from 'node:zlib';
import { type Address, createTestClient, type Hex, http, publicActions, toHex } from 'viem';
import type { Accounts } from './anvil.ts';

export interface Transaction {
  from: Address;
  to: Address;
  data?: Hex;
  value?: bigint;
}

/** The parts of anvil's state dump that are read here. */
export interface Dump {
  accounts: Accounts;
  best_block_number: number;
  blocks: { header: { number: Hex } }[];
  transactions: { block_number: number }[];
}

export type NodeClient = ReturnType<typeof connectNode>;

type SendSync = { Method: 'eth_sendTransactionSync'; Parameters: [object]; ReturnType: { status: Hex } };

/** Enough for the largest constructor. Stating it spares anvil an estimate, which runs the call many times. */
const GAS = 16_000_000;

export function connectNode(url: string) {
  return createTestClient({ mode: 'anvil', transport: http(url, { retryCount: 0, timeout: 60_000 }) }).extend(
    publicActions,
  );
}

/** Sends from an impersonated account and waits for the block. Resolves to whether the transaction succeeded. */
export async function transact(node: NodeClient, { value = 0n, ...transaction }: Transaction): Promise<boolean> {
  const receipt = await node.request<SendSync>({
    method: 'eth_sendTransactionSync',
    params: [{ ...transaction, value: toHex(value), gas: toHex(GAS) }],
  });
  return receipt.status === '0x1';
}

export async function readDump(node: NodeClient): Promise<Dump> {
  return JSON.parse(gunzipSync(Buffer.from((await node.dumpState()).slice(2), 'hex')).toString());
}

export function wallClock(): number {
  return Math.floor(Date.now() / 1000);
}
