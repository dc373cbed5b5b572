import { type Hex, numberToHex } from 'viem';
import { sameAddress } from '../chain/calls.ts';
import type { Connection } from '../chain/connection.ts';
import { RpcError } from '../chain/rpc.ts';
import { NATIVE, type SimulatedCall, type SimulatedLog, type SimulatedResult } from '../evm/simulation.ts';

interface WireResult {
  status: Hex;
  returnData: Hex;
  gasUsed: Hex;
  logs?: SimulatedLog[] | null;
  error?: { message: string; data?: Hex };
}

const METHOD_NOT_FOUND = -32601;
/** From EIP-7708 on, the chain itself logs each move of its currency from this address. */
const SYSTEM = '0xfffffffffffffffffffffffffffffffffffffffe';
const withoutSimulate = new WeakSet<Connection>();

/** Runs calls in order on top of the latest block, and changes nothing: on the node if it can, or else in this process. */
export async function simulate(connection: Connection, calls: SimulatedCall[]): Promise<SimulatedResult[]> {
  if (!withoutSimulate.has(connection)) {
    try {
      return await simulateOnNode(connection, calls);
    } catch (error) {
      if (!(error instanceof RpcError)) throw error;
      if (error.code === METHOD_NOT_FOUND) withoutSimulate.add(connection);
    }
  }
  const { simulateLocally } = await import('../evm/simulate.ts');
  return simulateLocally(connection, calls);
}

async function simulateOnNode({ rpc }: Connection, calls: SimulatedCall[]): Promise<SimulatedResult[]> {
  const wire = calls.map(({ from, to, data, value }) => ({
    from,
    to,
    data,
    value: value ? numberToHex(value) : undefined,
  }));
  const blocks = await rpc.request<{ calls?: WireResult[] }[] | null>({
    method: 'eth_simulateV1',
    params: [{ blockStateCalls: [{ calls: wire }], traceTransfers: true }, 'latest'],
  });
  const results = blocks?.[0]?.calls;
  if (results?.length !== calls.length) throw new RpcError({ code: -32603, message: 'The simulation is incomplete.' });
  return results.map(({ status, returnData, gasUsed, logs, error }) => ({
    ok: status === '0x1',
    // Geth puts revert data in the error, and anvil in returnData.
    data: error?.data && returnData === '0x' ? error.data : returnData,
    gasUsed: BigInt(gasUsed),
    logs: withNativeOnce(logs ?? []),
    halt: error && !/revert|execution failed/i.test(error.message) ? error.message : undefined,
  }));
}

/** Some nodes give the chain's own logs in place of the traced ones, and some give both. */
function withNativeOnce(logs: SimulatedLog[]): SimulatedLog[] {
  if (!logs.some((log) => sameAddress(log.address, SYSTEM))) return logs;
  return logs
    .filter((log) => !sameAddress(log.address, NATIVE))
    .map((log) => (sameAddress(log.address, SYSTEM) ? { ...log, address: NATIVE } : log));
}
