import { readFileSync } from 'node:fs';
import type { Abi } from 'viem';
import { expect, test } from 'vitest';
import { isSetAside } from '../../../test/holdout.ts';
import { normalizeAbi } from '../../abi/normalize.ts';
import type { Kind } from '../../schema/schema.ts';
import { kindOf } from './kind.ts';

interface Row {
  kind: Kind;
  project: string;
  abi: Abi;
}

// Real ABIs whose kinds are model-labelled.
const rows = readFileSync(new URL('../../../../shared/corpus/families.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line): Row => JSON.parse(line))
  .map((row) => ({ ...row, abi: normalizeAbi(row.abi) }));

function accuracy(sample: Row[]): number {
  return sample.filter((row) => kindOf(row.abi) === row.kind).length / sample.length;
}

/** The most that bytecode gives: function names and input types. */
function stripped(abi: Abi): Abi {
  return abi
    .filter((item) => item.type === 'function')
    .map((fn) => ({ ...fn, inputs: fn.inputs.map((input) => ({ ...input, name: '' })), outputs: [] }));
}

test('the corpus is classified', () => {
  expect(accuracy(rows)).toBeGreaterThanOrEqual(0.97);
});

test('projects that were kept out of tuning are classified', () => {
  expect(accuracy(rows.filter((row) => isSetAside(row.project)))).toBeGreaterThanOrEqual(0.9);
});

test('little is lost without events and parameter names', () => {
  expect(accuracy(rows.map((row) => ({ ...row, abi: stripped(row.abi) })))).toBeGreaterThanOrEqual(0.95);
});
