import { type Abi, decodeAbiParameters, type Hex } from 'viem';
import { selectorOf, signatureOf } from '../abi/signature.ts';

const PANICS: Record<number, string> = {
  1: 'an assertion failed',
  17: 'arithmetic overflowed or underflowed',
  18: 'division by zero',
  33: 'a value is not in its enum',
  49: 'pop from an empty list',
  50: 'a list index is out of range',
  65: 'too much memory was asked for',
};

/** Revert data in words. Custom errors are decoded when `abi` has them. */
export function explainRevert(data: Hex, abi: Abi = []): string {
  if (data.length < 10) return 'no reason was given';
  const selector = data.slice(0, 10);
  const payload: Hex = `0x${data.slice(10)}`;
  try {
    if (selector === '0x08c379a0') return decodeAbiParameters([{ type: 'string' }], payload)[0];
    if (selector === '0x4e487b71') return PANICS[Number(payload)] ?? `panic ${BigInt(payload)}`;
    for (const item of abi) {
      if (item.type !== 'error' || selectorOf(signatureOf(item)) !== selector) continue;
      const values = decodeAbiParameters(item.inputs, payload);
      const args = item.inputs.map((input, index) => `${input.name ? `${input.name}: ` : ''}${values[index]}`);
      return `${item.name}(${args.join(', ')})`;
    }
  } catch {
    // Malformed data is reported by its selector, like an error that nobody has named.
  }
  return `unknown error ${selector}`;
}
