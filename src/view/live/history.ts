import type { Connection } from '../../chain/connection.ts';
import { evaluateNumber, readsOf } from '../../schema/evaluate.ts';
import type { Ratio } from '../../schema/ratio.ts';
import type { ViewSchema } from '../../schema/schema.ts';
import { readSnapshot, type Snapshot } from './snapshot.ts';

/** The numbers of a view at one block, by field id. */
export interface Sample {
  block: bigint;
  timestamp: bigint;
  values: Record<string, Ratio | undefined>;
}

const MAX_SAMPLES = 60;
/** 57 blocks back: nodes that keep no archive still have the last 64 or more. */
const BACKFILL = { samples: 19, step: 3n };

export function sampleOf(schema: ViewSchema, { block, answers }: Snapshot): Sample {
  const values = Object.fromEntries(
    schema.display_fields.map((field) => [field.id, evaluateNumber(field.value, answers)]),
  );
  return { block: block.number, timestamp: block.timestamp, values };
}

/** The latest samples, oldest first, one for each block. Later ones win, which also mends a reorg. */
export function mergeSamples(earlier: readonly Sample[], later: readonly Sample[]): Sample[] {
  const byBlock = new Map([...earlier, ...later].map((sample) => [sample.block, sample]));
  return [...byBlock.values()].sort((a, b) => Number(a.block - b.block)).slice(-MAX_SAMPLES);
}

/** The charted fields at past blocks, as far back as the node answers. */
export async function backfill(connection: Connection, schema: ViewSchema, latest: bigint): Promise<Sample[]> {
  const charted = schema.display_fields.filter((field) => field.widget === 'Sparkline');
  if (charted.length === 0) return [];
  const only = readsOf(...charted.map((field) => field.value));
  const blocks = Array.from({ length: BACKFILL.samples }, (_, index) => latest - BigInt(index + 1) * BACKFILL.step);
  const past = await Promise.allSettled(
    blocks.filter((block) => block > 0n).map((blockNumber) => readSnapshot(connection, schema, { blockNumber, only })),
  );
  return past.flatMap((result) => (result.status === 'fulfilled' ? sampleOf(schema, result.value) : []));
}
