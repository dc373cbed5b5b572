import type { Hex } from 'viem';
import { encodeCall } from '../../abi/encode.ts';
import { findFunction } from '../../abi/find.ts';
import { signatureOf } from '../../abi/signature.ts';
import { parseValue } from '../../abi/value.ts';
import { SanctumError } from '../../base/error.ts';
import { readAbiFile } from '../abi-file.ts';

export type EncodeOptions = { abi: string; contract?: string; function: string };

/** Calldata from one text per parameter, read by the same parser as the forms. */
export async function encode(options: EncodeOptions, texts: string[]): Promise<{ success: true; data: Hex }> {
  const { abi } = await readAbiFile(options.abi, options.contract);
  const fn = findFunction(abi, options.function);
  const count = fn.inputs.length;
  if (texts.length !== count) {
    const hint = texts.length > count ? ' Quote a list or a text with spaces, so that the shell keeps it whole.' : '';
    const takes = `${count} ${count === 1 ? 'value' : 'values'}`;
    throw new SanctumError('usage', `${signatureOf(fn)} takes ${takes}, but got ${texts.length}.${hint}`);
  }
  const values = fn.inputs.map((param, index) =>
    parseValue({ ...param, name: param.name || `parameter ${index + 1}` }, texts[index] ?? ''),
  );
  return { success: true, data: encodeCall(fn, values) };
}
