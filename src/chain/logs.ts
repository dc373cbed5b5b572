import { type Address, type Hex, numberToHex } from 'viem';
import { tagOf } from './calls.ts';
import { type Rpc, RpcError } from './rpc.ts';

export interface Log {
  block: bigint;
  /** Not every node gives it. */
  timestamp: bigint | undefined;
  index: number;
  transaction: Hex;
  topics: Hex[];
  data: Hex;
}

/** Every log of a contract in a range of blocks, newest first. */
export interface LogRange {
  from: bigint;
  to: bigint;
  logs: Log[];
  /** How many blocks this node takes in one request, as far as is known. */
  span: bigint;
}

type WireLog = Record<'blockNumber' | 'logIndex' | 'transactionHash' | 'data', Hex> & {
  topics: Hex[];
  blockTimestamp?: Hex;
};

/** Small, because a busy token has thousands of logs in a hundred blocks. */
const FIRST_SPAN = 100n;
/** The least that a public endpoint is known to allow. */
const WIDEST_SPAN = 500n;
/** New logs are asked for from this far back, which replaces those of a shallow reorg. */
const OVERLAP = 4n;
const MAX_LOGS = 10_000;

export function emptyRange(latest: bigint): LogRange {
  return { from: latest + 1n, to: latest, logs: [], span: WIDEST_SPAN };
}

/** Extends a range into the past by one window, narrowing the window for as long as the node refuses it. */
export async function olderLogs(rpc: Rpc, address: Address, range: LogRange): Promise<LogRange> {
  if (range.from === 0n || range.logs.length >= MAX_LOGS) return range;
  let widest = range.span;
  let span = range.from > range.to && widest > FIRST_SPAN ? FIRST_SPAN : widest;
  for (;;) {
    const from = range.from > span ? range.from - span : 0n;
    try {
      const logs = await getLogs(rpc, address, from, range.from - 1n);
      return { ...range, from, span: widest, logs: [...range.logs, ...logs] };
    } catch (error) {
      // Nodes share no code or wording for "too wide", so any refusal is tried again narrower.
      if (!(error instanceof RpcError) || span === 1n) throw error;
      span = (span + 4n) / 5n;
      widest = span;
    }
  }
}

/** The logs since a range ended. The request starts at once, so that it travels with the view's refresh. */
export async function newerLogs(
  rpc: Rpc,
  address: Address,
  known: LogRange,
): Promise<(range: LogRange, latest: bigint) => LogRange> {
  const from = known.to > OVERLAP ? known.to - OVERLAP : 0n;
  const fresh = await getLogs(rpc, address, from);
  return (range, latest) => {
    const all = [...fresh.filter((log) => log.block <= latest), ...range.logs.filter((log) => log.block < from)];
    const cut = all[MAX_LOGS]?.block;
    if (cut !== undefined) return { ...range, from: cut + 1n, to: latest, logs: all.filter((log) => log.block > cut) };
    return { ...range, from: from < range.from ? from : range.from, to: latest, logs: all };
  };
}

async function getLogs(rpc: Rpc, address: Address, from: bigint, to?: bigint): Promise<Log[]> {
  const params = [{ address, fromBlock: numberToHex(from), toBlock: tagOf(to) }];
  const logs = await rpc.request<WireLog[]>({ method: 'eth_getLogs', params });
  return logs
    .map((log) => ({
      block: BigInt(log.blockNumber),
      timestamp: log.blockTimestamp && Number(log.blockTimestamp) > 0 ? BigInt(log.blockTimestamp) : undefined,
      index: Number(log.logIndex),
      transaction: log.transactionHash,
      topics: log.topics,
      data: log.data,
    }))
    .sort((a, b) => Number(b.block - a.block) || b.index - a.index);
}
