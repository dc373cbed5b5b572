import { type AbiFunction, type Hex, keccak256, parseAbiItem, stringToBytes } from 'viem';
import { isRecord, normalizeAbi } from '../../abi/normalize.ts';
import { signatureOf } from '../../abi/signature.ts';
import { getJson } from './http.ts';

/** Keeps the URL under 1,200 characters. The service's own limit is not published. */
const SELECTORS_PER_REQUEST = 80;
/** Anyone can add to the database, and popular selectors have collisions made on purpose. */
const MAX_CANDIDATES = 20;
const MAX_SIGNATURE_LENGTH = 2_000;

/** The signatures that hash to each selector, those seen in verified code first. */
export async function askSignatures(
  url: string,
  selectors: readonly Hex[],
  signal: AbortSignal,
): Promise<Map<Hex, AbiFunction[]>> {
  const found = new Map<Hex, AbiFunction[]>();
  for (let start = 0; start < selectors.length; start += SELECTORS_PER_REQUEST) {
    const some = selectors.slice(start, start + SELECTORS_PER_REQUEST);
    const [, { result }] = await getJson(`${url}/signature-database/v1/lookup?function=${some}&filter=true`, signal);
    if (!isRecord(result) || !isRecord(result.function)) throw new Error('The reply holds no signatures.');
    for (const selector of some) {
      const entries = [result.function[selector]].flat().filter(isRecord);
      entries.sort((a, b) => Number(b.hasVerifiedContract === true) - Number(a.hasVerifiedContract === true));
      found.set(
        selector,
        entries.slice(0, MAX_CANDIDATES).flatMap(({ name }) => functionFor(selector, name)),
      );
    }
  }
  return found;
}

function functionFor(selector: Hex, signature: unknown): AbiFunction[] {
  if (typeof signature !== 'string' || signature.length > MAX_SIGNATURE_LENGTH) return [];
  try {
    const [fn] = normalizeAbi([parseAbiItem(`function ${signature}`)]);
    return fn?.type === 'function' && keccak256(stringToBytes(signatureOf(fn))).startsWith(selector) ? [fn] : [];
  } catch {
    return [];
  }
}
