import type { Address } from 'viem';
import type { Rpc } from '../../chain/rpc.ts';
import { blockAfter, type Header } from '../block.ts';
import { ChainState } from '../chain-state.ts';
import { LIKELY_SLOTS } from '../prefetch.ts';
import type { Cast, Experiment, Trace } from './trace.ts';
import { createTracer, type Tracer } from './tracer.ts';

export interface Limits {
  /** Executions, counting those that are repeated once their state has arrived. */
  runs: number;
  rounds: number;
  /** No round starts once this many JSON-RPC requests have been made. */
  requests: number;
  /** As `Date.now()` gives it. */
  deadline: number;
}

export interface LabOptions {
  rpc: Rpc;
  chainId: number;
  header: Header;
  cast: Cast;
  limits: Limits;
  signal?: AbortSignal;
}

/** What `Lab.run` rejects with once a limit is reached. */
export class OutOfBudget extends Error {}

/** Added to a rank, it makes an experiment wait until the others have all their state. */
export const LONG_SHOT = 1_000;

interface Job {
  experiment: Experiment;
  rank: number;
  resolve(trace: Trace): void;
  reject(error: unknown): void;
}

const MAX_KEYS_PER_ROUND = 100;
/** More than the promise steps between one experiment's result and the next one's start. */
const HANDOVER_TICKS = 30;

/**
 * Runs many experiments side by side. All that can finish on the state at hand do, and then what the others missed is
 * fetched together, so a whole probe takes about as many round trips as its longest chain of reads.
 */
export class Lab {
  readonly cast: Cast;
  /** The time of the block that experiments run in. */
  readonly now: bigint;
  readonly spent = { runs: 0, rounds: 0, requests: 0 };
  private readonly options: LabOptions;
  private readonly state: ChainState;
  private readonly tracer: Tracer;
  private readonly traces = new Map<string, Promise<Trace>>();
  private ready: Job[] = [];
  private blocked: Job[] = [];
  private isWorking = false;

  constructor(options: LabOptions) {
    const { rpc, chainId, header, cast, limits } = options;
    const counted: Rpc = {
      request: (request) => {
        this.spent.requests++;
        return rpc.request(request);
      },
    };
    const block = blockAfter(header);
    this.options = options;
    this.cast = cast;
    this.now = block.header.timestamp;
    this.state = new ChainState(counted, {
      block: header.number,
      withoutNonces: true,
      likelySlots: LIKELY_SLOTS,
      maxRounds: limits.rounds,
      maxMisses: MAX_KEYS_PER_ROUND,
    });
    this.state.setAccount(cast.account, '0x');
    this.state.setAccount(cast.decoy, '0x00');
    this.tracer = createTracer(chainId, this.state, block, cast);
  }

  /** Fetches code that is sure to be needed, with its first slots. */
  load(addresses: readonly Address[]): Promise<void> {
    return this.state.fetch(new Map(addresses.map((address) => [address, new Set()])));
  }

  /** The trace never rests on missing state. Lower ranks run first. */
  run(experiment: Experiment, rank: number): Promise<Trace> {
    const key = [experiment.data, experiment.granted, experiment.isEnriched].join();
    const trace =
      this.traces.get(key) ??
      new Promise<Trace>((resolve, reject) => {
        this.ready.push({ experiment, rank, resolve, reject });
        if (!this.isWorking) void this.work();
      });
    this.traces.set(key, trace);
    return trace;
  }

  private async work(): Promise<void> {
    this.isWorking = true;
    try {
      for (;;) {
        for (let tick = 0; tick < HANDOVER_TICKS; tick++) await undefined;
        const [next] = this.ready.sort((a, b) => a.rank - b.rank);
        const mustWait = next && next.rank >= LONG_SHOT && this.blocked.some((job) => job.rank < LONG_SHOT);
        if (next && !mustWait) await this.runNext();
        else if (this.blocked.length > 0) await this.fetch();
        else break;
      }
    } catch (error) {
      for (const job of [...this.ready.splice(0), ...this.blocked.splice(0)]) job.reject(error);
    }
    this.isWorking = false;
  }

  private async runNext(): Promise<void> {
    this.check('runs');
    const job = this.ready.shift() as Job;
    this.blocked.push(job);
    this.spent.runs++;
    const attempt = await this.state.attempt(() => this.tracer(job.experiment));
    if (attempt) this.blocked.pop()?.resolve(attempt.result);
  }

  private async fetch(): Promise<void> {
    this.check('rounds');
    this.check('requests');
    this.spent.rounds++;
    await this.state.fetchMissed();
    this.ready.push(...this.blocked.splice(0));
  }

  private check(what: keyof Lab['spent']): void {
    const { limits, signal } = this.options;
    signal?.throwIfAborted();
    if (this.spent[what] >= limits[what] || Date.now() > limits.deadline) throw new OutOfBudget();
  }
}
