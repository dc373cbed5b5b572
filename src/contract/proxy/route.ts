import type { Address, Hex } from 'viem';
import { SanctumError } from '../../base/error.ts';
import type { Connection } from '../../chain/connection.ts';
import { readCode, readSlot } from '../../evm/node-state.ts';
import { OP, scan } from '../bytecode.ts';
import type { Pointer } from '../contract.ts';
import type { Inquiry } from '../sources/inquiry.ts';
import { COMMON_SLOTS, commonStep } from './common.ts';
import type { Layer, Start, Step } from './layer.ts';

/** Real chains have up to three steps. */
const MAX_DEPTH = 8;

/** All the code that calls to an address can reach. An earlier layer gets a call before a later one. */
export interface Route {
  layers: [Layer, ...Layer[]];
  pointers: Pointer[];
  notes: string[];
}

/** Follows calls from `address`, which is in lower case like every address in the route. */
export async function findRoute(
  connection: Connection,
  address: Address,
  inquiry: Inquiry,
  hints: readonly Hex[],
): Promise<Route> {
  const { rpc, chain } = connection;
  const [code, slots] = await Promise.all([
    readCode(rpc, address),
    Promise.all(Object.values(COMMON_SLOTS).map(async (slot) => [slot, await readSlot(rpc, address, slot)] as const)),
  ]);
  if (code === '0x') throw new SanctumError('no_code', `There is no contract at this address on ${chain.name}.`);
  const start: Start = { connection, address, code, slots: new Map(slots), hints, onFound: inquiry.verified };
  const route: Route = { layers: [{ address, code }], pointers: [], notes: [] };

  async function stepFrom(layer: Layer): Promise<Step | undefined> {
    const shape = scan(layer.code);
    if (!shape.opcodes.has(OP.DELEGATECALL) && !layer.code.startsWith('0xef0100')) return undefined;
    const common = await commonStep(start, layer, shape, route.layers);
    if (common) return common;
    // Verified code with no fallback function delegates only inside its own functions, as to a library.
    const abi = (await inquiry.verified(layer.address))?.abi;
    if (abi?.length && !abi.some((item) => item.type === 'fallback')) return undefined;
    return (await import('./watched.ts')).watchedStep(start, layer, shape);
  }

  let layer = route.layers[0];
  for (let depth = 1; ; depth++) {
    const step = await stepFrom(layer);
    if (!step) return route;
    const { next, facets = [], notes = [] } = step;
    layer.passed = step.passed;
    route.layers.push(...facets);
    route.pointers.push(...step.pointers);
    route.notes.push(...notes);
    if (!next) return route;
    const isCycle = route.layers.some((seen) => seen.address === next.address && !seen.selectors);
    if (isCycle || depth > MAX_DEPTH) {
      route.notes.push(
        `Calls are passed ${isCycle ? 'in a circle' : 'on too often to follow'}: the ABI is incomplete.`,
      );
      return route;
    }
    if (next.code === '0x') route.notes.push('Calls are passed to an address with no code, so they do nothing.');
    route.layers.push(next);
    layer = next;
  }
}
