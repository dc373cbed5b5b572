import type { Hex } from 'viem';
import { SanctumError } from '../../base/error.ts';
import { ChainState } from '../../evm/chain-state.ts';
import { createWatcher, type Sighting } from '../../evm/watch.ts';
import type { Scan } from '../bytecode.ts';
import type { Pointer } from '../contract.ts';
import { COMMON_SLOTS, SAFE_MARK } from './common.ts';
import { type Layer, probeData, STRANGER, type Start, type Step, UNKNOWN_SELECTOR } from './layer.ts';
import { everyCall, sourcesOf, steeringSlots } from './pointers.ts';
import { findFacets, type Probe } from './router.ts';

const OTHER_UNKNOWN_SELECTOR: Hex = '0x0d6be35a';
const EIP_1822_SLOT = '0xc5f16f0fcc639fa48a6947836d9850f504798523bf8c9a3a87d5876cf622bcf7';
/** Aragon's `getApp`, and Compound's `_setImplementation` and `comptrollerImplementation`. They only name the hop. */
const ARAGON_MARK = '0xbe00bbd8';
const COMPOUND_MARKS = ['555bcc40', 'bb82aa5e'];
/** Aragon's proxy, whose kernel is a proxy too, takes seven. */
const MAX_ROUNDS = 24;
/** Only small proxies hide functions from all but their admin. */
const MAX_ADMIN_SELECTORS = 16;

/** The general method: runs the layer's code in the local EVM, and sees where calls are delegated. */
export async function watchedStep(start: Start, layer: Layer, shape: Scan): Promise<Step | undefined> {
  const { connection, address } = start;
  const state = new ChainState(connection.rpc, { block: 'latest', codeOnly: true, maxRounds: MAX_ROUNDS });
  state.setAccount(STRANGER, '0x');
  state.setAccount(layer.address, layer.code);
  state.setAccount(address, start.code);
  for (const [slot, value] of start.slots) state.setSlot(address, slot, value);
  const watch = await createWatcher({ chainId: connection.chain.id, caller: STRANGER, address, code: layer.code });

  const probe: Probe = {
    state,
    run: (selector, assumed = state) => watch(probeData(selector), assumed),
    settle: (selectors) =>
      state.settle(async () => {
        const sightings = new Map<Hex, Sighting>();
        for (const selector of selectors) sightings.set(selector, await probe.run(selector));
        return sightings;
      }),
  };
  try {
    return await stepOf(start, layer, shape, probe);
  } catch (error) {
    if (!(error instanceof SanctumError) || error.code !== 'too_much_state') throw error;
    return { pointers: [], notes: ['The code reads too much state to tell whether it is a proxy.'] };
  }
}

async function stepOf(start: Start, layer: Layer, shape: Scan, probe: Probe): Promise<Step | undefined> {
  const { address } = start;
  const sightings = await probe.settle([UNKNOWN_SELECTOR, OTHER_UNKNOWN_SELECTOR]);
  const [seen, other] = [...sightings.values()] as [Sighting, Sighting];
  const hasTable = readsOf(seen) !== readsOf(other);
  // Without a check of its own, a router delegates an unknown selector to the zero address.
  const target = seen.target && BigInt(seen.target) !== 0n ? seen.target : undefined;
  const routing = hasTable || !target ? await findFacets(start, layer, shape, probe, hasTable, target) : undefined;
  if (routing && !target) return routing;

  const sources = target ? sourcesOf(address, seen, target) : [];
  const shared = { ...seen, slots: new Map([...seen.slots].filter(([slot]) => other.slots.has(slot))) };
  const steering = await steeringSlots(address, shared, sources, probe.state, (state) =>
    probe.run(UNKNOWN_SELECTOR, state),
  );
  if (!target) {
    // It would delegate if a slot held an address, or if its beacon gave one.
    const pointers = [...steering, ...(seen.target ? everyCall(seen) : [])];
    if (!seen.target && pointers.length === 0) return undefined;
    return { pointers, passed: [], notes: ['This code can act as a proxy, but delegates no calls now.'] };
  }

  start.onFound(target);
  const passed = [...(routing?.passed ?? [])];
  for (const selector of shape.selectors.length > MAX_ADMIN_SELECTORS ? [] : shape.selectors) {
    if ((await probe.run(selector)).target === target) passed.push(selector);
  }
  const call = sources.find((pointer) => pointer.data && pointer.address !== address);
  const pointers = [...sources, ...steering, ...(sources.length ? [] : everyCall(seen))];
  const hop = { kind: kindOf(layer.code, shape, pointers, call), from: layer.address, via: call?.address };
  const next = { address: target, code: probe.state.code(target), hop };
  return { ...routing, next, passed, pointers: [...pointers, ...(routing?.pointers ?? [])] };
}

function readsOf({ slots, calls }: Sighting): string {
  return [...slots.keys(), ...calls.map((call) => call.data)].join();
}

function kindOf(code: Hex, { constants }: Scan, [first]: Pointer[], call: Pointer | undefined): string {
  if (call) return call.data?.startsWith(ARAGON_MARK) ? 'Aragon' : 'beacon';
  if (!first) return code.length < 2_000 ? 'clone' : 'fixed address';
  if (first.slot === EIP_1822_SLOT) return 'EIP-1822';
  if (COMPOUND_MARKS.some((mark) => constants.has(mark))) return 'Compound';
  const [kind] = Object.entries(COMMON_SLOTS).find(([, slot]) => slot === first.slot) ?? [];
  return kind && kind !== 'beacon' && (kind !== 'Safe' || code.includes(SAFE_MARK)) ? kind : 'storage slot';
}
