import type { Abi } from 'viem';
import { isRecord } from '../../abi/normalize.ts';

export interface Verified {
  abi: Abi;
  name?: string;
  source: 'sourcify' | 'etherscan';
}

/** The largest verified sources are a few megabytes. */
const MAX_REPLY_LENGTH = 16_000_000;

/** A service's JSON reply. It rejects with errors that can quote the URL, so they are never shown. */
export async function getJson(url: string, signal: AbortSignal): Promise<[status: number, Record<string, unknown>]> {
  const response = await fetch(url, { signal });
  const text = await response.text();
  const body: unknown = text.length > MAX_REPLY_LENGTH ? undefined : JSON.parse(text);
  return [response.status, isRecord(body) ? body : {}];
}

/** A contract's name is an identifier. Anything else is dropped. */
export function contractName(name: unknown): string | undefined {
  return typeof name === 'string' && /^[\w$]{1,80}$/.test(name) ? name : undefined;
}
