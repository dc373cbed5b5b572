import type { Abi, AbiFunction } from 'viem';
import { SanctumError } from '../base/error.ts';
import { excerpt } from './excerpt.ts';
import { parseSignatures } from './files/signatures.ts';
import { normalizeAbi } from './normalize.ts';
import { signatureOf } from './signature.ts';

/** The function that a signature names, however it is spaced. A bare name will do where it is not overloaded. */
export function findFunction(abi: Abi, text: string): AbiFunction {
  const [, name, rest] = /^(?:function\s+)?([\w$]+)\s*(\(.*)?$/s.exec(text.trim()) ?? [];
  const wanted = name && rest ? canonicalSignature(name + rest) : undefined;
  const overloads = new Map<string, AbiFunction>();
  for (const item of abi) {
    if (item.type === 'function' && item.name === name) overloads.set(signatureOf(item), item);
  }
  const [only] = overloads.size === 1 ? overloads.values() : [];
  const found = wanted ? overloads.get(wanted) : only;
  if (found) return found;

  const choices = [...overloads.keys()].join(', ');
  if (!choices) throw new SanctumError('unknown_function', `The ABI has no function ${excerpt(name ?? text)}.`);
  if (wanted) throw new SanctumError('unknown_function', `The ABI has no ${wanted}. It has ${choices}.`);
  throw new SanctumError('ambiguous_function', `${name} is overloaded. Give one of: ${choices}.`);
}

function canonicalSignature(text: string): string {
  const [item, ...others] = normalizeAbi(parseSignatures(`function ${text}`));
  if (item?.type === 'function' && !others.length) return signatureOf(item);
  throw new SanctumError('unknown_function', `${excerpt(text)} is not one function's signature.`);
}
