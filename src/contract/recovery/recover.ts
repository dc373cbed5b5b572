import type { Abi, AbiFunction, Address, Hex } from 'viem';
import { normalizeAbi } from '../../abi/normalize.ts';
import { isRead } from '../../abi/signature.ts';
import type { Connection } from '../../chain/connection.ts';
import { OP, scan } from '../bytecode.ts';
import type { Contract } from '../contract.ts';
import type { Layer } from '../proxy/layer.ts';
import type { Inquiry } from '../sources/inquiry.ts';
import { askSignatures } from '../sources/signatures.ts';
import { analyse, type Found } from './analyse.ts';
import { fromCode, fromStandard, nearestSignature } from './choose.ts';
import { type Candidate, matchStandards } from './standards.ts';

/** The ABI of unverified code, which runs when `address` is called. It takes one round trip, to see what reads return. */
export async function recover(
  connection: Connection,
  address: Address,
  { code, selectors: routed }: Layer,
  inquiry: Inquiry,
): Promise<{ abi: Abi; guesses: Contract['guesses'] }> {
  const inCode = analyse(code);
  const functions: Found[] =
    routed?.map((selector) => inCode.find((found) => found.selector === selector) ?? { selector, inputs: [] }) ??
    inCode;
  const selectors = [...inCode, ...functions].map((found) => found.selector);
  const { candidates, events } = matchStandards(selectors, code, scan(code).opcodes.has(OP.DELEGATECALL));

  const unknown = functions.map((found) => found.selector).filter((selector) => !candidates.has(selector));
  const { signatures: url } = inquiry.services;
  const [samples, signatures] = await Promise.all([
    sampleReads(connection, address, functions, candidates),
    url && unknown.length > 0
      ? inquiry.ask('The signature database', unknown.join(), (signal) => askSignatures(url, unknown, signal))
      : undefined,
  ]);

  const guesses: Contract['guesses'] = {};
  const abi = functions.map((found): AbiFunction => {
    const { selector } = found;
    const [best, ...others] = candidates.get(selector) ?? [];
    const named = nearestSignature(found, signatures?.get(selector) ?? []);
    guesses[selector] = best ? 'standard' : named ? 'database' : 'unnamed';
    const data = samples.get(selector);
    return withFullShape(best ? fromStandard(found, [best, ...others], data) : fromCode(found, named, data));
  });
  return { abi: [...abi, ...normalizeAbi(events)], guesses };
}

/** What the getters return, and what the reads with doubtful outputs return for arguments of zero. */
async function sampleReads(
  connection: Connection,
  to: Address,
  functions: readonly Found[],
  candidates: Map<Hex, Candidate[]>,
): Promise<Map<Hex, Hex>> {
  const getters: Hex[] = [];
  const queries: Hex[] = [];
  for (const { selector, inputs, mutability } of functions) {
    const [best] = candidates.get(selector) ?? [];
    const count = (best?.fn.inputs ?? inputs).length;
    const mayBeRead = best?.isFollowed ? isRead(best.fn) : mutability === 'view' || (best && isRead(best.fn));
    if (!mayBeRead) continue;
    const isStructured = best?.fn.outputs.length !== 1 || best.fn.outputs[0]?.type === 'tuple';
    if (count === 0) getters.push(selector);
    else if (best && (!best.isFollowed || isStructured)) queries.push(`${selector}${'0'.repeat(64 * count)}`);
  }
  // Queries come last: old code fails a bad argument by burning the gas that later calls need.
  const calls = [...getters, ...queries].map((data) => ({ to, data }));
  const { outcomes } = calls.length > 0 ? await connection.read(calls) : { outcomes: [] };
  const samples = new Map<Hex, Hex>();
  for (const [index, { data }] of calls.entries()) {
    const outcome = outcomes[index];
    if (outcome?.ok) samples.set(data.slice(0, 10) as Hex, outcome.data);
  }
  return samples;
}

/** The shape that verified ABIs are given. A selector is no identifier, so the name is kept out of the check. */
function withFullShape(fn: AbiFunction): AbiFunction {
  try {
    return { ...(normalizeAbi([{ ...fn, name: 'f' }])[0] as AbiFunction), name: fn.name };
  } catch {
    return { ...fn, inputs: [] };
  }
}
