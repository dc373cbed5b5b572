import type { Address } from 'viem';
import { listedToken } from '../../../chain/tokens.ts';
import { type Lab, OutOfBudget } from '../../../evm/trace/lab.ts';
import { type AmountFinding, type FunctionFinding, typesIn } from '../findings.ts';
import { attemptsOf, enlarged, isMarked, markerOf, positionsOf, type Setting } from './attempts.ts';
import { Bench, type Run } from './bench.ts';
import type { Call } from './call.ts';
import { actsOf, isPull } from './conduct.ts';
import { sourceOf } from './source.ts';

/** The first attempt is usually enough. Later ones go together, to share their round trips. */
const ATTEMPTS_AT_ONCE = 6;

/** All that can be learned of one function. Lower ranks get the lab's time first. */
export async function examine(lab: Lab, call: Call, setting: Setting, rank: number): Promise<FunctionFinding> {
  const bench = new Bench(lab, call, rank);
  const amounts: AmountFinding[] = [];
  let isCut = false;
  try {
    const best = await search(bench, setting);
    const wide = positionsOf(call.leaves, (leaf) => leaf.canBeAmount);
    if (best) {
      const results = await Promise.allSettled(wide.map((index) => amountAt(bench, best, index, setting)));
      for (const result of results) if (result.status === 'fulfilled' && result.value) amounts.push(result.value);
      for (const result of results) if (result.status === 'rejected') throw result.reason;
    }
  } catch (error) {
    if (!(error instanceof OutOfBudget)) throw error;
    isCut = true;
  }
  const isReached = bench.runs.some((run) => run.trace.ok || bench.hasMoved(run));
  return {
    selector: call.form.selector,
    types: typesIn(call.form.fn_signature),
    outcome: isCut ? 'cut' : isReached ? 'reached' : 'refused',
    amounts,
    acts: actsOf(bench.runs, lab.cast),
  };
}

/** A run in which a marker reached a token, by preference one that succeeded. */
async function search(bench: Bench, setting: Setting): Promise<Run | undefined> {
  const attempts = attemptsOf(bench.call, setting);
  const hasHit = (run: Run): boolean => run.values.some((_, index) => bench.hitOf(run, index));
  const marked = (run: Run): number[] => run.values.flatMap((_, index) => (isMarked(run.values, index) ? index : []));
  const unseen = new Set(positionsOf(bench.call.leaves, (leaf) => leaf.canBeAmount));
  for (let size = 1; attempts.length > 0; size = ATTEMPTS_AT_ONCE) {
    bench.isLongShot = bench.runs.length > ATTEMPTS_AT_ONCE;
    const runs = await Promise.all(attempts.splice(0, size).map((values) => bench.runAsHolder(values)));
    bench.isLongShot = false;
    const hits = runs.filter(hasHit);
    const hit = hits.find((run) => run.trace.ok) ?? hits[0];
    const telling = runs.filter((run) => run.trace.ok && bench.hasMoved(run));
    const first = hit ?? telling[0];
    // A small amount may round to nothing, or be paid out of dust that the contract holds.
    const larger = first && (await bench.run(enlarged(first.values), first.granted));
    if (hit && larger) {
      const isBetter = larger.trace.ok === hit.trace.ok ? takes(bench, larger) && !takes(bench, hit) : larger.trace.ok;
      return isBetter && hasHit(larger) ? larger : hit;
    }
    // Tokens moved and the marker was not among them, so other addresses would show no more.
    for (const index of telling.flatMap(marked)) unseen.delete(index);
    if (telling.length > 0 && unseen.size === 0) break;
    // The arguments make no difference to how far it gets, as when it is for the owner alone.
    if (size > 1 && new Set(bench.runs.map((run) => run.trace.gasUsed)).size === 1) break;
  }
  return undefined;
}

async function amountAt(bench: Bench, best: Run, index: number, setting: Setting): Promise<AmountFinding | undefined> {
  const scale = best.values.some((value, at) => value === markerOf(at, 'large')) ? 'large' : 'small';
  const run = await bench.run(best.values.with(index, markerOf(index, scale)), best.granted);
  let hit = bench.hitOf(run, index);
  if (!hit) return undefined;
  if (hit.also.length > 0) {
    // Shares that happen to be worth one stop being so when the contract holds more.
    const enriched = bench.hitOf(await bench.run(run.values, run.granted, true), index);
    if (enriched && enriched.move.token !== hit.move.token) {
      const isOwn = enriched.move.token === bench.cast.contract;
      const source = { kind: 'fixed', token: enriched.move.token } as const;
      return isOwn ? { path: pathOf(bench, index), source, flow: 'moved', also: [] } : undefined;
    }
    hit = enriched ?? hit;
  }
  const source = await sourceOf(bench, { run, amount: index, token: hit.move.token }, setting);
  if (!source) return undefined;

  const { cast } = bench;
  const spenders = new Set(bench.runs.flatMap((each) => pullerOf(bench, each, index)));
  const [spender] = spenders;
  const isPulled = pullerOf(bench, run, index).length > 0 && spenders.size === 1;
  const isGiven = run.trace.ok && !bench.runs.some((each) => takes(bench, each));
  // A payout may be of shares that were converted at par, unless shares were seen to move by another amount.
  const isConverted = run.trace.moves.some(
    ({ token, amount }) => token === cast.contract && amount !== run.values[index],
  );
  const mayBeShares = hit.move.from !== cast.account && hit.move.token !== cast.contract && !isConverted;
  // Some tokens keep their balances in another contract, and pass each transfer on to it.
  const mayBeLedger = run.values.includes(hit.move.to) && isPulled && !listedToken(setting.chainId, hit.move.token);
  return {
    path: pathOf(bench, index),
    source,
    flow: isPulled ? 'pulled' : isGiven ? 'given' : 'moved',
    ...(isPulled && spender !== cast.contract && { spender }),
    also: [...new Set([...hit.also, ...(mayBeShares || mayBeLedger ? [cast.contract] : [])])],
  };
}

function takes({ cast }: Bench, { trace }: Run): boolean {
  return trace.moves.some((move) => isPull(move, cast));
}

/** Permit2 is left out, since an allowance alone does not let it pull. */
function pullerOf(bench: Bench, run: Run, index: number): Address[] {
  const move = bench.hitOf(run, index)?.move;
  return move?.by && move.how === 'pull' && move.from === bench.cast.account ? [move.by] : [];
}

function pathOf(bench: Bench, index: number): number[] {
  return bench.call.leaves[index]?.path ?? [];
}
