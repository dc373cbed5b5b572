import type { Address, Hex } from 'viem';

export interface SimulatedCall {
  from: Address;
  to: Address;
  data: Hex;
  value?: bigint;
}

export interface SimulatedLog {
  address: Address;
  topics: Hex[];
  data: Hex;
}

export interface SimulatedResult {
  ok: boolean;
  /** What the call returned, or reverted with. */
  data: Hex;
  /** As a receipt would give it: with the base cost, after refunds. */
  gasUsed: bigint;
  /** Native currency moves appear as ERC-20 Transfer logs from `NATIVE`, as in `eth_simulateV1`. */
  logs: SimulatedLog[];
  /** Why the call stopped, when it was not a revert. */
  halt?: string;
}

export const NATIVE: Address = '0xeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee';
