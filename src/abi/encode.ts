import { type AbiParameter, encodeAbiParameters, type Hex } from 'viem';
import { membersOf, selectorOf, signatureOf } from './signature.ts';

/** Calldata for this very function. Looking one up by name would let the values pick another overload. */
export function encodeCall(fn: { name: string; inputs: readonly AbiParameter[] }, values: readonly unknown[]): Hex {
  return `${selectorOf(signatureOf(fn))}${encodeAbiParameters(codecParams(fn.inputs), values).slice(2)}`;
}

/**
 * The parameters as viem's codec needs them. Without names it works by position, so repeated or missing names cannot
 * merge two values. A `function` is an address and a selector: 24 bytes.
 */
export function codecParams(params: readonly AbiParameter[]): AbiParameter[] {
  return params.map((param) => {
    const members = membersOf(param);
    const type = param.type.replace(/^function(?=\[|$)/, 'bytes24');
    return members ? { type, components: codecParams(members) } : { type };
  });
}
