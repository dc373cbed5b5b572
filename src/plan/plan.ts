import { type Abi, type AbiParameter, type Address, decodeAbiParameters, type Hex } from 'viem';
import { childParam, isComposite } from '../abi/draft.ts';
import { codecParams, encodeCall } from '../abi/encode.ts';
import { signatureOf } from '../abi/signature.ts';
import { exact } from '../schema/decimal.ts';
import { exactAmount, findToken, formatDate, MAX_UINT256 } from '../schema/format.ts';
import type { Token } from '../schema/schema.ts';

export interface Line {
  label: string;
  text: string;
}

export interface Approval {
  token: Address;
  spender: Address;
  amount: bigint;
  /** The allowance before the plan. */
  current: bigint;
  /** What is pulled grows with interest until the transaction is mined. */
  grows?: boolean;
}

/** One unsigned transaction. */
export interface Step {
  to: Address;
  data: Hex;
  value: bigint;
  label: string;
  signature: string;
  /** The arguments, decoded from `data` itself, so that what is shown is what is signed. */
  args: Line[];
  approval?: Approval;
  failsBy?: 'false' | 'error_code';
}

/** Ordered transactions, and what the user meant by them. Every write becomes one. */
export interface Plan {
  chainId: number;
  account: Address;
  title: string;
  steps: Step[];
  /** Tokens whose symbols and decimals are already known. */
  tokens: readonly Token[];
  /** Tokens that the plan is expected to move. Others are found by simulation. */
  moves: Address[];
  /** Custom errors that the steps may revert with. */
  errors: Abi;
  /** The quote, the minimum and the like. */
  terms: Line[];
  /** Each must be accepted in the review before the plan can be confirmed. */
  cautions: string[];
}

/** How an argument is shown, by its position: `1`, or `0.5` inside a tuple. */
export type Hints = Record<string, { token: Token | undefined } | 'date' | undefined>;

export interface CallSpec {
  to: Address;
  fn: { name: string; inputs: readonly AbiParameter[] };
  values: readonly unknown[];
  value?: bigint;
  label: string;
  hints?: Hints;
  tokens?: readonly Token[];
}

export function stepOf({ to, fn, values, value = 0n, label, hints = {}, tokens = [] }: CallSpec): Step {
  const data = encodeCall(fn, values);
  const decoded = fn.inputs.length > 0 ? decodeAbiParameters(codecParams(fn.inputs), `0x${data.slice(10)}`) : [];

  function linesOf(param: AbiParameter, item: unknown, label: string, position: string): Line[] {
    if (!isComposite(param)) return [{ label, text: argumentText(param.type, item, hints[position], tokens) }];
    const items = item as unknown[];
    if (items.length === 0) return [{ label, text: 'empty' }];
    return items.flatMap((member, index) => {
      const child = childParam(param, index);
      const isOnlyStruct = param.type === 'tuple' && position === '0' && fn.inputs.length === 1;
      const name =
        param.type === 'tuple' ? `${isOnlyStruct ? '' : `${label}.`}${child.name || index}` : `${label}[${index}]`;
      return linesOf(child, member, name, `${position}.${index}`);
    });
  }

  const args = fn.inputs.flatMap((input, index) =>
    linesOf(input, decoded[index], input.name || `argument ${index + 1}`, String(index)),
  );
  return { to, data, value, label, signature: signatureOf(fn), args };
}

function argumentText(type: string, value: unknown, hint: Hints[string], tokens: readonly Token[]): string {
  if (type === 'string') return JSON.stringify(value);
  if (type === 'address') return [value, findToken(tokens, value as string)?.symbol].filter(Boolean).join(' ');
  if (typeof value !== 'bigint' && typeof value !== 'number') return String(value);
  const integer = BigInt(value);
  if (integer === MAX_UINT256) return 'no limit (2^256 − 1)';
  if (hint === 'date') return `${formatDate(integer)} (${integer})`;
  return hint?.token ? `${exactAmount(integer, hint.token)} (${integer})` : exact(integer, 0);
}
