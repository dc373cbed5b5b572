import { availableParallelism, cpus, loadavg } from 'node:os';
import { messageOf } from '../src/base/error.ts';
import { cli } from './parts/cli.ts';
import { idle } from './parts/idle.ts';
import { keys } from './parts/keys.ts';
import { load } from './parts/load.ts';
import { review } from './parts/review.ts';
import { schema } from './parts/schema.ts';
import { DELAY_MS } from './support/proxy.ts';
import { RUNS } from './support/statistics.ts';

const PARTS = new Map(Object.entries({ load, idle, keys, review, cli, schema }));

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !PARTS.has(name));
if (unknown !== undefined) {
  console.error(`There is no part named "${unknown}". The parts are ${[...PARTS.keys()].join(', ')}.`);
  process.exit(2);
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, load ${loadavg()[0]?.toFixed(1)}`;
console.log(`${machine}, Node ${process.versions.node}.`);
console.log(`Medians of ${RUNS} runs unless stated. RPC requests and ABI look-ups are delayed by ${DELAY_MS} ms.`);

for (const [name, part] of PARTS) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  // A part that cannot be measured gives no figures, and the others still run.
  await part().catch((error: unknown) => console.log(`\nNo figures for ${name}: ${messageOf(error)}`));
}
console.log(`\nFinished in ${Math.round(process.uptime())} s.`);
