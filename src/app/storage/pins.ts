// The watch list. The database is the record, and every tab follows it.
import { liveQuery } from 'dexie';
import { type Address, isAddress } from 'viem';
import { z } from 'zod';
import { useStore } from 'zustand';
import { createStore } from 'zustand/vanilla';
import type { View } from '../../view/open.ts';
import { database } from './database.ts';

const pinShape = z.object({
  id: z.string(),
  chainId: z.number(),
  address: z.custom<Address>((value) => typeof value === 'string' && isAddress(value, { strict: false })),
  title: z.string(),
  pinnedAt: z.number(),
});

/** `id` is the view's protocol id. */
export type Pin = z.infer<typeof pinShape>;

/** Of every chain, in the order in which they were pinned. */
export const pins = createStore<readonly Pin[]>(() => []);

// With storage blocked the list stays empty, and it is `togglePin` that reports the failure.
liveQuery(() => database.pins.toArray()).subscribe({
  next(stored) {
    const whole = stored.flatMap((pin) => pinShape.safeParse(pin).data ?? []);
    pins.setState(
      whole.sort((a, b) => a.pinnedAt - b.pinnedAt),
      true,
    );
  },
  error: () => pins.setState([], true),
});

export function usePinned(protocolId: string | undefined): boolean {
  return useStore(pins, (all) => all.some((pin) => pin.id === protocolId));
}

/** Resolves to whether the contract is now pinned. */
export async function togglePin({ contract, schema }: View): Promise<boolean> {
  const { protocol_id: id, title } = schema;
  const pin: Pin = { id, chainId: contract.chainId, address: contract.address, title, pinnedAt: Date.now() };
  void navigator.storage?.persist();
  return database.transaction('rw', database.pins, async () => {
    const wasPinned = (await database.pins.get(id)) !== undefined;
    await (wasPinned ? database.pins.delete(id) : database.pins.put(pin, id));
    return !wasPinned;
  });
}

export function unpin(protocolId: string): Promise<void> {
  return database.pins.delete(protocolId);
}
