import type { Address } from 'viem';
import { type Lab, LONG_SHOT } from '../../../evm/trace/lab.ts';
import type { Cast, Move, Trace } from '../../../evm/trace/trace.ts';
import { isMarked } from './attempts.ts';
import type { Call, Value } from './call.ts';

export interface Run {
  values: readonly Value[];
  granted: readonly string[];
  trace: Trace;
}

/** A token movement of exactly one marker. */
export interface Hit {
  move: Move;
  /** The other tokens that moved by as much. */
  also: Address[];
}

/** An allowance, and then a balance. */
const MAX_GRANTS = 2;

/** Runs one function, and keeps every run. */
export class Bench {
  readonly call: Call;
  readonly cast: Cast;
  readonly runs: Run[] = [];
  /** Set while the less likely arguments are tried, so that other functions go first. */
  isLongShot = false;
  private readonly lab: Lab;
  private readonly rank: number;

  constructor(lab: Lab, call: Call, rank: number) {
    this.lab = lab;
    this.call = call;
    this.cast = lab.cast;
    this.rank = rank;
  }

  async run(values: readonly Value[], granted: readonly string[] = [], isEnriched = false): Promise<Run> {
    const rank = this.rank + (this.isLongShot ? LONG_SHOT : 0);
    const trace = await this.lab.run({ data: this.call.encode(values), granted, isEnriched }, rank);
    const run = { values, granted, trace };
    if (!isEnriched) this.runs.push(run);
    return run;
  }

  /** A call that stopped just after finding the account's entry empty is run again as someone who holds something. */
  async runAsHolder(values: readonly Value[]): Promise<Run> {
    let run = await this.run(values);
    while (run.trace.lastEntry && run.granted.length < MAX_GRANTS && !this.hasMoved(run)) {
      run = await this.run(values, [...run.granted, run.trace.lastEntry]);
    }
    return run;
  }

  hasMoved({ trace }: Run): boolean {
    return trace.moves.some((move) => move.amount > 0n);
  }

  /** What was taken from the account outranks what was paid out, and that outranks shares. */
  hitOf({ values, trace }: Run, index: number): Hit | undefined {
    if (!isMarked(values, index)) return undefined;
    const rank = ({ how, from }: Move): number =>
      how === 'pull' || how === 'permit2' ? (from === this.cast.account ? 0 : 2) : how === 'send' ? 1 : 3;
    const moves = trace.moves.filter((move) => move.amount === values[index]).sort((a, b) => rank(a) - rank(b));
    const [move] = moves;
    return move && { move, also: [...new Set(moves.map(({ token }) => token))].slice(1) };
  }
}
