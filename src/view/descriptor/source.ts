import type { Address } from 'viem';
import { SanctumError } from '../../base/error.ts';
import type { ViewSchema } from '../../schema/schema.ts';
import { type DescriptorSource, type FetchText, loadDescriptor } from './load.ts';
import { findInRegistry } from './registry.ts';
import type { Descriptor } from './resolve.ts';

export type Origin = DescriptorSource | 'registry';

const TIMEOUT_MS = 15_000;

export async function fetchText(url: string): Promise<string> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.text();
}

/** The registry is searched for the contract, and then for the code behind it. */
export async function descriptorFrom(origin: Origin, { contract }: ViewSchema, read: FetchText): Promise<Descriptor> {
  if (origin !== 'registry') return loadDescriptor(origin, read);
  const addresses: Address[] = contract ? [contract.address, ...contract.implementations] : [];
  for (const address of addresses) {
    const found = await findInRegistry(contract?.chain_id ?? 0, address, read);
    if (found) return found;
  }
  throw new SanctumError('descriptor_unlisted', 'The public registry has no descriptor for this contract.');
}
