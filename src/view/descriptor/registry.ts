// The public registry of descriptors, read at run time through its index.
import type { Address } from 'viem';
import { isRecord } from '../../abi/normalize.ts';
import { SanctumError } from '../../base/error.ts';
import { download, type FetchText, loadDescriptor } from './load.ts';
import type { Descriptor } from './resolve.ts';

export const REGISTRY_URL = 'https://raw.githubusercontent.com/ethereum/clear-signing-erc7730-registry/master/';
/** Maps `eip155:<chain id>:<address in lower case>` to a descriptor's path in the registry. */
const INDEX = 'index.calldata.json';
const MAX_INDEX_TEXT = 20_000_000;

/** Nothing when the contract is not listed. A registry that cannot be read is an error. */
export async function findInRegistry(
  chainId: number,
  address: Address,
  fetchText: FetchText,
  baseUrl: string = REGISTRY_URL,
): Promise<Descriptor | undefined> {
  const base = new URL(baseUrl.endsWith('/') ? baseUrl : `${baseUrl}/`).href;
  const index = indexOf(await download(base + INDEX, fetchText));
  const path = index[`eip155:${chainId}:${address.toLowerCase()}`];
  if (path === undefined) return undefined;
  const url = typeof path === 'string' && URL.canParse(path, base) ? new URL(path, base).href : undefined;
  if (!url?.startsWith(base)) throw badIndex('names a file outside the registry');
  return loadDescriptor({ url }, fetchText);
}

function indexOf(text: string): Record<string, unknown> {
  if (text.length > MAX_INDEX_TEXT) throw badIndex('is too large');
  let index: unknown;
  try {
    index = JSON.parse(text);
  } catch {
    throw badIndex('is not JSON');
  }
  // Another layout must not pass for "not listed".
  if (isRecord(index) && Object.keys(index).every((key) => key.startsWith('eip155:') || key.startsWith('$')))
    return index;
  throw badIndex('has a layout that Sanctum does not know');
}

function badIndex(fault: string): SanctumError {
  return new SanctumError('descriptor_unavailable', `The descriptor registry's index ${fault}.`);
}
