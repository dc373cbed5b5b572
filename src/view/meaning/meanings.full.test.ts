import { readFileSync } from 'node:fs';
import { type Abi, type AbiFunction, parseAbiItem } from 'viem';
import { describe, expect, it } from 'vitest';
import { normalizeAbi } from '../../abi/normalize.ts';
import { signatureOf } from '../../abi/signature.ts';
import type { FormParam, Meaning, ViewSchema } from '../../schema/schema.ts';
import { generateSchema } from '../generate/generate.ts';
import { addMeanings } from './meanings.ts';

interface Label {
  project: string;
  source: string;
  signature: string;
  path: string;
  type: string;
  format: string;
  tokenPath?: string;
  sliced?: boolean;
}

function readCorpus<Row>(name: string): Row[] {
  const text = readFileSync(new URL(`../../../../shared/corpus/${name}`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

// An address is told by its type, and a `raw` label sometimes hides an amount, so neither counts.
const labels = readCorpus<Label>('params.jsonl').filter(
  ({ type, sliced, format }) => type.includes('int') && !sliced && format !== 'raw',
);
const abis = new Map(readCorpus<{ source: string; abi: Abi }>('params-abis.jsonl').map((row) => [row.source, row.abi]));

function functionOf({ signature }: Label): AbiFunction {
  const text: string = `function ${signature.replaceAll(/\btuple\(/g, '(')} payable`;
  return parseAbiItem(text) as AbiFunction;
}

/** The source's full ABI where there is one, with the parameter names that the labels use. */
function schemaOf(source: string): ViewSchema {
  const known = (abis.get(source) ?? []).filter((item) => item.type === 'function');
  const functions = new Map(known.map((fn) => [signatureOf(fn), fn]));
  for (const fn of labels.filter((label) => label.source === source).map(functionOf)) {
    functions.set(signatureOf(fn), { ...(functions.get(signatureOf(fn)) ?? fn), inputs: fn.inputs });
  }
  const abi = normalizeAbi([...functions.values()]);
  return addMeanings(generateSchema({ abi }).schema, abi);
}

const schemas = new Map([...new Set(labels.map((label) => label.source))].map((source) => [source, schemaOf(source)]));

function meaningOf(label: Label): Meaning | undefined {
  const signature = signatureOf(functionOf(label));
  let params = schemas.get(label.source)?.action_forms.find((form) => form.fn_signature === signature)?.params;
  let found: FormParam | undefined;
  for (const step of label.path.split('.').filter((part) => !part.startsWith('['))) {
    found = params?.find((param) => param.name === step);
    params = found?.components;
  }
  return found?.meaning;
}

function groupOf(format: string | undefined): string | undefined {
  return format === 'tokenAmount' ? 'amount' : format;
}

describe('meanings of the parameters that descriptor authors labelled', () => {
  const results = labels.map((label) => ({ label, meaning: meaningOf(label) }));
  const isMeant = ({ format }: Label): boolean => ['amount', 'date', 'duration'].includes(groupOf(format)!);
  const linked = results.filter(
    ({ label }) => label.format === 'tokenAmount' && label.tokenPath && !label.tokenPath.includes(':'),
  );

  it('tells amounts, dates and durations in 98%', () => {
    const meant = results.filter(({ label }) => isMeant(label));
    const right = meant.filter(({ label, meaning }) => groupOf(meaning?.format) === groupOf(label.format));
    expect(right.length / meant.length).toBeGreaterThanOrEqual(0.98);
  });

  it('finds the token of 85% of amounts', () => {
    const right = linked.filter(({ label, meaning }) => meaning?.tokenPath === label.tokenPath);
    expect(right.length / linked.length).toBeGreaterThanOrEqual(0.85);
  });

  it('misleads on at most 2%', () => {
    const wrongToken = linked.filter(
      ({ label, meaning }) => meaning?.tokenPath && meaning.tokenPath !== label.tokenPath,
    );
    const falseAmount = results.filter(
      ({ label, meaning }) => !isMeant(label) && label.format !== 'unit' && groupOf(meaning?.format) === 'amount',
    );
    expect((wrongToken.length + falseAmount.length) / labels.length).toBeLessThanOrEqual(0.02);
  });
});
