import { createAddressFromString } from '@ethereumjs/util';
import { type Address, type Hex, hexToBytes } from 'viem';
import type { Rpc } from '../chain/rpc.ts';
import { wordOf } from './node-state.ts';
import type { BlockContext } from './transaction.ts';

export interface Header {
  number: Hex;
  timestamp: Hex;
  gasLimit: Hex;
  miner: Address;
  mixHash?: Hex;
  /** On Arbitrum, this is what `block.number` gives. */
  l1BlockNumber?: Hex;
}

/** What `eth_simulateV1` adds to the latest block's time. */
const BLOCK_SECONDS = 12n;

export function readLatestHeader(rpc: Rpc): Promise<Header> {
  return rpc.request<Header>({ method: 'eth_getBlockByNumber', params: ['latest', false] });
}

export function blockAfter(header: Header): BlockContext {
  return {
    header: {
      number: header.l1BlockNumber ? BigInt(header.l1BlockNumber) : BigInt(header.number) + 1n,
      timestamp: BigInt(header.timestamp) + BLOCK_SECONDS,
      gasLimit: BigInt(header.gasLimit),
      coinbase: createAddressFromString(header.miner),
      prevRandao: hexToBytes(wordOf(header.mixHash ?? '0x')),
      difficulty: 0n,
      baseFeePerGas: 0n,
      getBlobGasPrice: () => 1n,
    },
  };
}
