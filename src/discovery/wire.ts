// The parts of a node's answers that discovery reads. They stay as text, since most logs are looked at only once.
import type { Address, Hex } from 'viem';

export interface WireLog {
  address: Address;
  topics: Hex[];
  data: Hex;
  blockNumber: Hex;
  /** Not every node gives it. */
  blockTimestamp?: Hex;
  transactionHash: Hex;
  logIndex: Hex;
}

export interface WireReceipt {
  transactionHash: Hex;
  blockNumber: Hex;
  status: Hex;
  from: Address;
  to: Address | null;
  contractAddress: Address | null;
  gasUsed: Hex;
  logs: WireLog[];
}

export interface WireHeader {
  number: Hex;
  hash: Hex;
}

export function lower(address: Address): Address {
  return address.toLowerCase() as Address;
}
