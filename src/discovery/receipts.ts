import type { Hex } from 'viem';
import type { Rpc } from '../chain/rpc.ts';
import { URGENCY, type Urgency } from './triage.ts';
import type { WireReceipt } from './wire.ts';

/** Few, so that a poll and a view's refresh fit into one batch on a public endpoint. */
const PER_POLL = 2;
const MAX_WAITING = 100;
const MAX_TRIES = 3;

/** Transactions whose receipts are wanted. On a busy chain this samples: the account's first, then the latest. */
export class ReceiptQueue {
  /** For each urgency, how often each transaction has been tried, oldest first. */
  private readonly lanes = Object.values(URGENCY).map(() => new Map<Hex, number>());

  get holdsOwn(): boolean {
    return this.lanes.slice(0, URGENCY.activity).some((lane) => lane.size > 0);
  }

  add(transaction: Hex, urgency: Urgency, tries = 0): void {
    if (this.lanes.slice(0, urgency + 1).some((lane) => lane.has(transaction))) return;
    for (const lane of this.lanes) lane.delete(transaction);
    const lane = this.lanes[urgency] as Map<Hex, number>;
    lane.set(transaction, tries);
    if (lane.size > MAX_WAITING) lane.delete(lane.keys().next().value as Hex);
  }

  /** The requests start at once. One that fails goes back into the queue. */
  async fetch(rpc: Rpc): Promise<WireReceipt[]> {
    const waiting = this.lanes.flatMap((lane, urgency) =>
      [...lane].reverse().map(([hash, tries]) => ({ hash, tries, urgency: urgency as Urgency })),
    );
    const receipts = waiting.slice(0, PER_POLL).map(async ({ hash, tries, urgency }) => {
      this.lanes[urgency]?.delete(hash);
      const request = rpc.request<WireReceipt | null>({ method: 'eth_getTransactionReceipt', params: [hash] });
      const receipt = await request.catch(() => null);
      if (!receipt && tries + 1 < MAX_TRIES) this.add(hash, urgency, tries + 1);
      return receipt ?? [];
    });
    return (await Promise.all(receipts)).flat();
  }
}
