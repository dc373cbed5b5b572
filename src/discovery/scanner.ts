import { type Address, type Hex, numberToHex } from 'viem';
import { tagOf } from '../chain/calls.ts';
import { type Rpc, RpcError } from '../chain/rpc.ts';
import type { WireHeader, WireLog } from './wire.ts';

/** Without `address`, a filter takes the logs of every contract. */
export interface LogFilter {
  address?: Address[];
  topics?: (Hex | null)[];
}

/** The unbroken run of blocks that has been read. */
export interface Coverage {
  from: bigint;
  to: bigint;
  head: bigint;
  /** Blocks before `from` were passed over, to keep up. */
  hasSkipped: boolean;
}

export interface Scan {
  logs: WireLog[];
  /** The chain was reorganised: what was learned from this block on is void, and will be read again. */
  rewoundTo?: bigint;
}

const LOOK_BACK = 100n;
/** The least that a public endpoint is known to allow. */
const WIDEST_SPAN = 500n;
/** For every log of the chain, which can be a megabyte a block. */
const WIDEST_UNFILTERED_SPAN = 50n;
const NARROWEST_SPAN = 4n;
/** Behind a load balancer, the node that gave the logs may have been behind the one that gave the head. */
const OVERLAP = 2n;
const REORG_DEPTH = 64n;
const MAX_SPANS_BEHIND = 4n;
/** After this long, the chain may be any distance ahead. */
const STALE_HEAD_MS = 45_000;
const SCANS_BEFORE_WIDENING = 12;
const SCANS_BEFORE_ASKING_AGAIN = 120;

/** Reads a chain's logs in order, one window and one round trip at a time. */
export class Scanner {
  coverage: Coverage | undefined;
  private readonly rpc: Rpc;
  private head: { number: bigint; hash: Hex; at: number } | undefined;
  private next = 0n;
  private rereadFrom: bigint | undefined;
  private span = WIDEST_SPAN;
  private streak = 0;
  private wasRefused = false;
  private hasSkipped = false;
  private isHeadMissing = false;
  private scansUntilOpenFilters = 0;

  constructor(rpc: Rpc) {
    this.rpc = rpc;
  }

  /** Some endpoints give logs only for named contracts. */
  get needsAddresses(): boolean {
    return this.scansUntilOpenFilters > 0;
  }

  get isBehind(): boolean {
    return !this.head || this.next <= this.head.number;
  }

  /** The next window reaches back to this block, as far as there is room. */
  reread(block: bigint): void {
    this.rereadFrom = min(block, this.rereadFrom ?? block);
  }

  /** Every request has started by the time this returns. When it rejects, no block has been passed over. */
  async scan(filters: readonly LogFilter[], now: number): Promise<Scan> {
    const before = this.head;
    const isUnfiltered = filters.some(({ address, topics }) => !address && !topics);
    const span = isUnfiltered ? min(this.span, WIDEST_UNFILTERED_SPAN) : this.span;
    const window = this.windowFor(span, now);
    const range = window && { fromBlock: numberToHex(window.from), toBlock: tagOf(window.to) };
    const [latest, anchor, answers] = await Promise.all([
      this.header(undefined),
      before && this.header(before.number),
      Promise.allSettled(
        (range ? filters : []).map((filter) =>
          this.rpc.request<WireLog[]>({ method: 'eth_getLogs', params: [{ ...filter, ...range }] }),
        ),
      ),
    ]);
    if (!latest) throw new RpcError({ code: -32000, message: 'The node has no latest block.' });
    const head = BigInt(latest.number);
    // A node that lacks the last head may only be lagging, so it is given one more poll.
    this.isHeadMissing = anchor === null && !this.isHeadMissing;
    if (this.isHeadMissing) return { logs: [] };
    this.head = { number: head, hash: latest.hash, at: now };
    if (this.coverage) this.coverage = { ...this.coverage, head };
    if (!before) this.next = back(head, LOOK_BACK);
    if (before && anchor?.hash !== before.hash) return this.rewind(back(min(head, before.number), REORG_DEPTH));
    if (!window) return { logs: [] };

    const failures = answers.flatMap((answer, index) =>
      answer.status === 'rejected' ? { error: answer.reason as unknown, filter: filters[index] } : [],
    );
    if (failures[0]) {
      const isOpen = failures.every(({ error, filter }) => error instanceof RpcError && !filter?.address);
      if (this.narrow(span, isOpen) && failures[0].error instanceof RpcError) return { logs: [] };
      throw failures[0].error;
    }
    this.advance(window.to ?? head, head);
    return { logs: answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : [])) };
  }

  /** Up to the latest block when that is known to be near. Otherwise up to a block that is known to exist. */
  private windowFor(span: bigint, now: number): { from: bigint; to?: bigint } | undefined {
    if (!this.head) return undefined;
    const { number: head, at } = this.head;
    if (head - this.next > span * MAX_SPANS_BEHIND) {
      this.next = back(head, span - OVERLAP - 1n);
      this.hasSkipped = true;
      this.coverage = undefined;
    }
    const reach = min(span / 4n, this.next - (this.rereadFrom ?? this.next));
    const from = back(this.next, reach > OVERLAP ? reach : OVERLAP);
    const isNear = !this.wasRefused && now - at < STALE_HEAD_MS && head - from < span / 2n;
    return { from, to: isNear ? undefined : min(head, from + span - 1n) };
  }

  private advance(to: bigint, head: bigint): void {
    this.coverage = { from: this.coverage?.from ?? this.next, to, head, hasSkipped: this.hasSkipped };
    this.next = to + 1n;
    this.rereadFrom = undefined;
    this.wasRefused = false;
    this.scansUntilOpenFilters = Math.max(0, this.scansUntilOpenFilters - 1);
    if (++this.streak % SCANS_BEFORE_WIDENING === 0) this.span = min(WIDEST_SPAN, this.span * 2n);
  }

  /** Nodes share no wording for "too wide", so any refusal is tried narrower. False when nothing is left to try. */
  private narrow(span: bigint, isOpenFilterRefused: boolean): boolean {
    this.wasRefused = true;
    this.streak = 0;
    if (span > NARROWEST_SPAN) this.span = span / 5n > NARROWEST_SPAN ? span / 5n : NARROWEST_SPAN;
    else if (isOpenFilterRefused) [this.scansUntilOpenFilters, this.span] = [SCANS_BEFORE_ASKING_AGAIN, WIDEST_SPAN];
    else return false;
    return true;
  }

  private rewind(block: bigint): Scan {
    this.next = min(this.next, block);
    const { coverage, next } = this;
    this.coverage = coverage && coverage.from < next ? { ...coverage, to: next - 1n } : undefined;
    return { logs: [], rewoundTo: block };
  }

  private header(block: bigint | undefined): Promise<WireHeader | null> {
    return this.rpc.request({ method: 'eth_getBlockByNumber', params: [tagOf(block), false] });
  }
}

function min(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

function back(block: bigint, count: bigint): bigint {
  return block > count ? block - count : 0n;
}
