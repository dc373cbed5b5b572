import { type AbiParameter, decodeAbiParameters, encodeAbiParameters, type Hex } from 'viem';
import { canonicalType } from '../../abi/signature.ts';

/** Vyper's first forwarder pads answers with zeros to 4,096 bytes, and Compound's delegators add two zero words. */
const FORWARDER_LENGTH = 2 + 2 * 4_096;
const DELEGATOR_PADDING = '0'.repeat(128);

/** Whether `data` is an encoding of these outputs: the right length, with every value in its type's range. */
export function fits(outputs: readonly AbiParameter[], data: Hex): boolean {
  try {
    const encoded = encodeAbiParameters(outputs, decodeAbiParameters(outputs, data));
    // Old compilers leave rubbish in the padding of dynamic values, so there only the first word is compared.
    if (outputs.some((output) => /string|bytes(?!\d)|\[\]/.test(canonicalType(output)))) {
      return data.length > 66 && data.slice(0, 66) === encoded.slice(0, 66);
    }
    const rest = data.slice(encoded.length);
    const isPadding = rest === DELEGATOR_PADDING || (data.length === FORWARDER_LENGTH && /^0*$/.test(rest));
    // Two zero words after a structure are more likely a longer structure.
    return data.startsWith(encoded) && (rest === '' || (isPadding && (encoded.length === 66 || rest.length > 128)));
  } catch {
    return false;
  }
}
