import type { Address } from 'viem';
import { isRecord, normalizeAbi } from '../../abi/normalize.ts';
import { contractName, getJson, type Verified } from './http.ts';

/** Undefined when Sourcify knows that it has nothing. It rejects when Sourcify gives no usable answer. */
export async function askSourcify(
  url: string,
  chainId: number,
  address: Address,
  signal: AbortSignal,
): Promise<Verified | undefined> {
  const path = `/v2/contract/${chainId}/${address}?fields=abi,compilation.name`;
  const [status, { abi, compilation, customCode }] = await getJson(url + path, signal);
  if (status === 404 || customCode === 'unsupported_chain' || (status === 200 && abi === null)) return undefined;
  return { abi: normalizeAbi(abi), name: contractName(isRecord(compilation) && compilation.name), source: 'sourcify' };
}
