import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Abi } from 'viem';
import { normalizeAbi } from '../../src/abi/normalize.ts';
import { generateSchema } from '../../src/view/generate/generate.ts';
import { syntheticAbi } from '../support/abis.ts';
import { median, percentile, RUNS } from '../support/statistics.ts';
import { ms, printTable, type Row } from '../support/table.ts';

/** From the top of the repository. One JSON object a line, each with an `abi`. */
const CORPUS = '../shared/corpus/families.jsonl';

/** `generateSchema` from an ABI alone, in this process. */
export async function schema(): Promise<void> {
  const rows: Row[] = [];
  if (existsSync(CORPUS)) {
    const lines = (await readFile(CORPUS, 'utf8')).trim().split('\n');
    const times = timeEach(lines.map((line) => normalizeAbi(JSON.parse(line).abi)));
    rows.push([`Corpus of ${times.length} ABIs`, ms(median(times), 2), ms(percentile(times, 0.95), 2)]);
  } else {
    console.log(`\nThe corpus is left out, since there is no ${CORPUS}.`);
  }
  for (const size of [200, 2_000])
    rows.push([`${size.toLocaleString('en-US')} functions`, ms(median(timeEach([syntheticAbi(size)])), 2)]);
  printTable('Generating a schema', ['', 'Median', 'p95'], rows);
}

/** The median for each ABI, after a pass that warms the compiler. */
function timeEach(abis: readonly Abi[]): number[] {
  for (const abi of abis) time(abi);
  const passes = Array.from({ length: RUNS }, () => abis.map(time));
  return abis.map((_, index) => median(passes.flatMap((pass) => pass[index] ?? [])));
}

function time(original: Abi): number {
  // A copy, so that nothing remembered about these objects can be reused.
  const abi = structuredClone(original);
  const began = performance.now();
  const { schema } = generateSchema({ abi });
  const elapsed = performance.now() - began;
  const count = schema.display_fields.length + schema.action_forms.length + schema.query_forms.length;
  if (count === 0 && abi.some(({ type }) => type === 'function')) throw new Error('A schema came out empty.');
  return elapsed;
}
