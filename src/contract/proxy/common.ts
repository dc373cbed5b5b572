import { type Address, type Hex, keccak256 } from 'viem';
import { addressIn, readCall, readCode, readWithCode, wordOf } from '../../evm/node-state.ts';
import { OP, type Scan, scan } from '../bytecode.ts';
import type { Pointer } from '../contract.ts';
import { type Layer, probeData, STRANGER, type Start, type Step, UNKNOWN_SELECTOR } from './layer.ts';

/** Read with the code, before anything is known. */
export const COMMON_SLOTS = {
  'EIP-1967': '0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc',
  ZeppelinOS: '0x7050c9e0f4ca769c69bd3a8ef740bc37934f8e2c036e5a723fd8ee048ed3f8c3',
  beacon: '0xa3f0ad74e5423aebfd80d3ef4346578335a9a72aeaee59ff6cb3582b35133d50',
  Safe: wordOf('0x0'),
} as const;

/** The selector of `masterCopy()`, which every Safe proxy answers itself. */
export const SAFE_MARK = 'a619486e';
const IMPLEMENTATION = '0x5c60da1b';
/** Each costs a request, and with the code and one more probe they fit the batch of ten that Base allows. */
const MAX_OWN_SELECTORS = 8;
/** Returns the address that it runs as and the start of its calldata: ADDRESS, CALLDATALOAD(0), each stored, RETURN. */
const ECHO = '0x3060005260003560205260406000f3';

/** Solidity ends code with a hash, whose bytes can read as any instruction. */
const METADATA = /(64697066735822|65627a7a72..58).*/;

type Lead = { kind: string; to: Address; via?: Address; pointers: Pointer[] };

/** The step that a common proxy makes, confirmed by the node. Undefined means that the layer has to be watched. */
export async function commonStep(start: Start, layer: Layer, shape: Scan, visited: Layer[]): Promise<Step | undefined> {
  const { address } = start;
  const { rpc } = start.connection;
  const delegate = /^0xef0100(\w{40})$/.exec(layer.code)?.[1];
  const lead: Lead | undefined = delegate
    ? { kind: 'EIP-7702', to: `0x${delegate}`, pointers: [{ address: layer.address, value: keccak256(layer.code) }] }
    : await findLead(start, layer.code, shape);
  // A UUPS implementation holds the slot that points at itself, and the probe would take that for one more step.
  if (!lead || (!delegate && visited.some((seen) => seen.address === lead.to))) return undefined;
  const { kind, to, via, pointers } = lead;

  // With an echo in place of the implementation, the answer shows whether a call was delegated there.
  async function isPassed(selector: Hex): Promise<boolean> {
    const data = probeData(selector);
    const answer = await readWithCode(rpc, { from: STRANGER, to: address, data }, { address: to, code: ECHO });
    return answer?.startsWith(wordOf(address) + data.slice(2, 66)) ?? false;
  }

  start.onFound(to);
  const probes = delegate ? [] : [UNKNOWN_SELECTOR, ...shape.selectors];
  const [code, verdicts] = await Promise.all([readCode(rpc, to), Promise.all(probes.map(isPassed))]);
  if (verdicts[0] === false) return undefined;
  const next = { address: to, code, hop: { kind, from: layer.address, via } };
  return { next, pointers, passed: probes.filter((_, index) => verdicts[index]) };
}

async function findLead({ connection, address, slots }: Start, code: Hex, shape: Scan): Promise<Lead | undefined> {
  const { opcodes, selectors } = shape;
  // Code that hashes may keep a table of selectors beside the slot.
  if (selectors.length > MAX_OWN_SELECTORS || scan(code.replace(METADATA, '') as Hex).opcodes.has(OP.KECCAK256))
    return undefined;
  if (![OP.SLOAD, OP.CALL, OP.STATICCALL].some((opcode) => opcodes.has(opcode))) {
    // PUSH20 address, GAS, DELEGATECALL.
    const target = /^0x(?:..){0,128}?73(\w{40})5af4/.exec(code)?.[1];
    return target ? { kind: 'clone', to: `0x${target}`, pointers: [] } : undefined;
  }
  for (const [kind, slot] of Object.entries(COMMON_SLOTS)) {
    const held = addressIn(slots.get(slot));
    // The last byte is left out, because some code holds the hash and subtracts one from it.
    if (!held || !code.includes(kind === 'Safe' ? SAFE_MARK : slot.slice(2, -2))) continue;
    const pointers: Pointer[] = [{ address, slot, at: 12, value: held }];
    if (kind !== 'beacon') return { kind, to: held, pointers };
    const to = addressIn(await readCall(connection.rpc, { from: address, to: held, data: IMPLEMENTATION }));
    if (!to) return undefined;
    return { kind, to, via: held, pointers: [...pointers, { address: held, data: IMPLEMENTATION, at: 12, value: to }] };
  }
  return undefined;
}
