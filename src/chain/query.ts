import { type Address, decodeAbiParameters, encodeAbiParameters, type Hex, hexToString } from 'viem';
import { inputsOf, selectorOf, typesOf } from '../abi/signature.ts';
import { type Block, type Call, MULTICALL3, type Outcome } from './calls.ts';
import type { Connection } from './connection.ts';
import { explainRevert } from './revert.ts';

/** A call with its types. `fn` is a canonical signature, and `returns` a list of types such as `uint112,uint112`. */
export interface Query {
  to: Address;
  fn: string;
  returns: string;
  args?: readonly unknown[];
  from?: Address;
}

export type Answer = { ok: true; values: readonly unknown[]; data: Hex } | { ok: false; reason: string };

/** Answers every query at one block. A query that reverts spoils only its own answer. */
export async function ask(
  connection: Connection,
  queries: readonly Query[],
  blockNumber?: bigint,
): Promise<{ block: Block; answers: Answer[] }> {
  const { block, outcomes } = await connection.read(queries.map(callOf), blockNumber);
  return { block, answers: queries.map((query, index) => answerOf(query, outcomes[index])) };
}

/** The first value that each named query returns, or undefined where it fails. */
export async function askFor<Name extends string>(
  connection: Connection,
  queries: Record<Name, Query>,
): Promise<Record<Name, unknown>> {
  const { answers } = await ask(connection, Object.values(queries));
  const entries = Object.keys(queries).map((name, index) => [name, firstValue(answers[index])]);
  return Object.fromEntries(entries);
}

export function firstValue(answer: Answer | undefined): unknown {
  return answer?.ok ? answer.values[0] : undefined;
}

export function callOf({ to, fn, args = [], from }: Query): Call {
  return { to, from, data: calldataOf(fn, args) };
}

export function calldataOf(signature: string, args: readonly unknown[]): Hex {
  return `${selectorOf(signature)}${encodeAbiParameters(inputsOf(signature), args).slice(2)}`;
}

export function answerOf({ returns }: Pick<Query, 'returns'>, outcome: Outcome | undefined): Answer {
  if (!outcome?.ok) return { ok: false, reason: `The call reverted: ${explainRevert(outcome?.data ?? '0x')}` };
  const { data } = outcome;
  if (data === '0x' && returns) return { ok: false, reason: 'The call returned nothing.' };
  // Early tokens, MKR among them, return their name and symbol as bytes32.
  if (returns === 'string' && data.length === 66) return { ok: true, data, values: [hexToString(data, { size: 32 })] };
  try {
    return { ok: true, data, values: decodeAbiParameters(typesOf(returns), data) };
  } catch {
    return { ok: false, reason: `The call returned ${(data.length - 2) / 2} bytes that are not (${returns}).` };
  }
}

export function nativeBalance(account: Address): Query {
  return { to: MULTICALL3, fn: 'getEthBalance(address)', returns: 'uint256', args: [account] };
}
