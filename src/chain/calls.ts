import { type Address, decodeAbiParameters, encodeAbiParameters, type Hex, numberToHex } from 'viem';
import { type Rpc, RpcError } from './rpc.ts';

export interface Call {
  to: Address;
  data: Hex;
  /** Set when the answer may depend on the caller. */
  from?: Address;
  /** Made by itself, exactly as a wallet would make it. */
  isAlone?: boolean;
}

/** On failure, `data` is the revert data. */
export interface Outcome {
  ok: boolean;
  data: Hex;
}

export interface Block {
  number: bigint;
  timestamp: bigint;
}

export interface Reading {
  block: Block;
  outcomes: Outcome[];
}

/** Runs calls at one block: the latest, unless one is given. It rejects only when the node fails. */
export type ReadCalls = (calls: readonly Call[], blockNumber?: bigint) => Promise<Reading>;

export const MULTICALL3: Address = '0xcA11bde05977b3631167028862bE2a173976CA11';

const GET_ETH_BALANCE = '0x4d2301cc';
const BLOCK_NUMBER: Call = { to: MULTICALL3, data: '0x42cbb15c' };
const TIMESTAMP: Call = { to: MULTICALL3, data: '0x0f28c97d' };
/** On Arbitrum chains `block.number` is Ethereum's, and this precompile has the chain's own. Elsewhere it is empty. */
const ARBITRUM_BLOCK_NUMBER: Call = { to: '0x0000000000000000000000000000000000000064', data: '0xa3b1b31d' };
/** A minimal proxy to Multicall3. Lent to an account for one call, it makes that account the caller of every read. */
const MULTICALL3_CLONE = `0x363d3d373d3d3d363d73${MULTICALL3.slice(2)}5af43d82803e903d91602b57fd5bf3`;
/** At about 30,000 gas a getter, this many stay well under the usual 50 million limit on a call. */
const MAX_CALLS_PER_MULTICALL = 800;
const MAX_REMEMBERED_BURNERS = 1_000;
const LAG_MS = 500;

const CALLS = [{ type: 'tuple[]', components: [{ type: 'address' }, { type: 'bool' }, { type: 'bytes' }] }] as const;
const RESULTS = [{ type: 'tuple[]', components: [{ type: 'bool' }, { type: 'bytes' }] }] as const;

export function createCallReader(rpc: Rpc): ReadCalls {
  let hasMulticall = true;
  let hasOverrides = true;
  // Old contracts fail by burning all gas, which would starve the calls beside them in a multicall.
  const burners = new Set<string>();

  /** Behind a load balancer, the node that is asked may be a moment behind the one that gave the block. */
  function request<Result>(method: string, params: unknown[]): Promise<Result> {
    return rpc.request<Result>({ method, params }).catch(async (error) => {
      if (isExecutionFailure(error) || !/(header|block) not found|unknown block/i.test(error.message)) throw error;
      await new Promise((resolve) => setTimeout(resolve, LAG_MS));
      return rpc.request<Result>({ method, params });
    });
  }

  async function aggregate(calls: readonly Call[], blockNumber?: bigint): Promise<Reading | undefined> {
    const from = calls[0]?.from;
    if (!hasMulticall || (from && (!hasOverrides || calls.some((call) => sameAddress(call.to, from))))) return;
    const all = [BLOCK_NUMBER, TIMESTAMP, ...calls, ARBITRUM_BLOCK_NUMBER];
    const encoded = encodeAbiParameters(CALLS, [all.map((call) => [call.to, true, call.data] as const)]);
    const call = { from, to: from ?? MULTICALL3, data: `0x82ad56cb${encoded.slice(2)}` };
    const overrides = from ? [{ [from]: { code: MULTICALL3_CLONE } }] : [];
    let data: Hex;
    try {
      data = await request('eth_call', [call, tagOf(blockNumber), ...overrides]);
    } catch (error) {
      if (isExecutionFailure(error)) return;
      if (!from || !(error instanceof RpcError) || error.code !== -32602) throw error;
      data = '0x';
    }
    if (data === '0x') {
      if (from) hasOverrides = false;
      else if (blockNumber === undefined) hasMulticall = false;
      return;
    }
    const [number, timestamp, ...outcomes] = decodeAbiParameters(RESULTS, data)[0].map(([ok, data]) => ({ ok, data }));
    const arbitrum = outcomes.pop();
    const ownNumber = arbitrum?.ok && arbitrum.data.length === 66 ? arbitrum : number;
    return { block: { number: BigInt(ownNumber?.data ?? 0), timestamp: BigInt(timestamp?.data ?? 0) }, outcomes };
  }

  async function callAlone(call: Call, block: Block): Promise<Outcome> {
    const tag = tagOf(block.number);
    // What Multicall3 would answer itself is had without it.
    if (keyOf(call) === keyOf(TIMESTAMP)) return { ok: true, data: numberToHex(block.timestamp, { size: 32 }) };
    if (call.to === MULTICALL3 && call.data.startsWith(GET_ETH_BALANCE)) {
      const balance = await request<Hex>('eth_getBalance', [`0x${call.data.slice(-40)}`, tag]);
      return { ok: true, data: numberToHex(BigInt(balance), { size: 32 }) };
    }
    try {
      return { ok: true, data: await request('eth_call', [{ from: call.from, to: call.to, data: call.data }, tag]) };
    } catch (error) {
      if (!isExecutionFailure(error)) throw error;
      if (!error.data && !/revert/i.test(error.message) && burners.size < MAX_REMEMBERED_BURNERS)
        burners.add(keyOf(call));
      return { ok: false, data: error.data ?? '0x' };
    }
  }

  async function blockAt(blockNumber?: bigint): Promise<Block> {
    const header = await rpc.request<{ number: Hex; timestamp: Hex } | null>({
      method: 'eth_getBlockByNumber',
      params: [tagOf(blockNumber), false],
    });
    if (!header) throw new RpcError({ code: -32000, message: `The node does not have block ${blockNumber}.` });
    return { number: BigInt(header.number), timestamp: BigInt(header.timestamp) };
  }

  return async (calls, blockNumber) => {
    const groups = groupCalls(calls.filter((call) => !call.isAlone && !burners.has(keyOf(call))));
    const readings = await Promise.all(groups.map((group) => aggregate(group, blockNumber)));
    const block = readings.find(Boolean)?.block ?? (await blockAt(blockNumber));
    const answered = new Map<Call, Outcome | undefined>();
    for (const [index, group] of groups.entries()) {
      const first = readings[index];
      // A block arrived between two groups: read the later one again, so that no view mixes two blocks.
      const reading = first && first.block.number !== block.number ? await aggregate(group, block.number) : first;
      for (const [position, call] of group.entries()) answered.set(call, reading?.outcomes[position]);
    }
    const outcomes = await Promise.all(calls.map((call) => answered.get(call) ?? callAlone(call, block)));
    return { block, outcomes };
  };
}

/** One group for each caller, split by size. There is always one, since it also reads the block. */
function groupCalls(calls: readonly Call[]): Call[][] {
  const groups: Call[][] = [];
  const open = new Map<Address | undefined, Call[]>();
  for (const call of calls) {
    const group = open.get(call.from);
    if (group && group.length < MAX_CALLS_PER_MULTICALL) group.push(call);
    else {
      const fresh = [call];
      open.set(call.from, fresh);
      groups.push(fresh);
    }
  }
  return groups.length > 0 ? groups : [[]];
}

/** True when the contract failed, as opposed to the node. Clients agree on no code for it but 3, so words decide. */
export function isExecutionFailure(error: unknown): error is RpcError {
  const words =
    /revert|out ?of ?gas|invalid ?(fe)?(opcode|jump)|opcode ?not ?found|stack ?(underflow|overflow|limit)|vm (execution )?error|write protection|data out of bounds|uint64 overflow/i;
  return error instanceof RpcError && (error.code === 3 || words.test(error.message));
}

export function sameAddress(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && a.toLowerCase() === b?.toLowerCase();
}

export function tagOf(blockNumber: bigint | undefined): Hex | 'latest' {
  return blockNumber === undefined ? 'latest' : numberToHex(blockNumber);
}

function keyOf(call: Call): string {
  return call.to + call.data;
}
