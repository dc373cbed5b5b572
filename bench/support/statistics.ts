export const RUNS = 5;

/** By nearest rank, so the result is always one of the samples. */
export function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1] ?? Number.NaN;
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 0.5);
}

export function medianOf<Key extends string>(runs: readonly Record<Key, number>[], key: Key): number {
  return median(runs.map((run) => run[key]));
}

/** One run after another, following one that only warms the caches. */
export async function repeat<Result>(run: () => Promise<Result>): Promise<Result[]> {
  await run();
  const results: Result[] = [];
  while (results.length < RUNS) results.push(await run());
  return results;
}
