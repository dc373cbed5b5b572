import type { Address } from 'viem';
import { type Find, interestOf } from './find.ts';
import { inSlices } from './slices.ts';

export const MAX_WATCHED = 10_000;
const LEAST_INTEREST = 0.05;

/** The watched contracts of one chain, and which of them have changed since they were last stored. */
export class Registry {
  readonly finds = new Map<Address, Find>();
  private changed = new Set<Address>();

  put(find: Find): void {
    this.finds.set(find.address, find);
    this.changed.add(find.address);
  }

  drop(address: Address): void {
    this.finds.delete(address);
    this.changed.add(address);
  }

  /** Those of most interest. Among equals, the latest comes first. */
  top(count: number, now: number, test: (find: Find) => boolean = () => true): Find[] {
    const finds = [...this.finds.values()].filter(test).reverse();
    if (finds.length <= count) return finds;
    const interests = Float64Array.from(finds.map((find) => interestOf(find, now)));
    const least = interests.toSorted().at(-count) ?? 0;
    const above = finds.filter((_, index) => (interests[index] as number) > least);
    return [...above, ...finds.filter((_, index) => interests[index] === least)].slice(0, count);
  }

  /** Drops what has faded, and then the least interesting until the rest fit. */
  async prune(now: number): Promise<void> {
    await inSlices(this.finds.values(), (find) => interestOf(find, now) < LEAST_INTEREST && this.drop(find.address));
    if (this.finds.size <= MAX_WATCHED) return;
    const kept = new Set(this.top(MAX_WATCHED, now).map((find) => find.address));
    await inSlices(this.finds.keys(), (address) => kept.has(address) || this.drop(address));
  }

  /** Forgets all that was learned from this block on. */
  rewind(block: bigint): Promise<void> {
    return inSlices(this.finds.values(), (find) => {
      const sightings = find.sightings.filter((sighting) => sighting.block < block);
      if (find.block >= block) this.drop(find.address);
      else if (sightings.length < find.sightings.length) this.put({ ...find, sightings });
    });
  }

  takeChanges(): { changed: Find[]; dropped: Address[] } {
    const addresses = [...this.changed];
    this.changed = new Set();
    return {
      changed: addresses.flatMap((address) => this.finds.get(address) ?? []),
      dropped: addresses.filter((address) => !this.finds.has(address)),
    };
  }
}
