import type { Address } from 'viem';
import type { OpenedView } from '../view/open.ts';
import type { Registry } from './registry.ts';
import { passesGate } from './score.ts';

const AT_ONCE = 2;
const RETRY_MS = 10 * 60_000;

/** Makes views for the contracts that have passed the gate, a few at a time. */
export class Generator {
  private readonly registry: Registry;
  private readonly open: (address: Address) => Promise<OpenedView>;
  private readonly onView: (view: OpenedView) => void;
  private readonly triedAt = new Map<Address, number>();
  private running = 0;

  constructor(registry: Registry, open: (address: Address) => Promise<OpenedView>, onView: (view: OpenedView) => void) {
    this.registry = registry;
    this.open = open;
    this.onView = onView;
  }

  /** Fills the free places, once. It never rejects: a contract that fails is left for later. */
  async run(now: number): Promise<void> {
    if (this.running >= AT_ONCE) return;
    for (const [address, at] of this.triedAt) if (now - at > RETRY_MS) this.triedAt.delete(address);
    const due = this.registry.top(
      AT_ONCE - this.running,
      now,
      ({ stage, address, sightings }) =>
        stage !== 'generated' && passesGate(sightings, now) && !this.triedAt.has(address),
    );
    const jobs = due.map(async ({ address }) => {
      this.triedAt.set(address, now);
      this.running++;
      const view = await this.open(address).finally(() => this.running--);
      this.triedAt.delete(address);
      this.onView(view);
    });
    await Promise.allSettled(jobs);
  }
}
