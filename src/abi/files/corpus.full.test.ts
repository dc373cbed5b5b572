import { readdirSync, readFileSync } from 'node:fs';
import type { Abi } from 'viem';
import { expect, test } from 'vitest';
import { normalizeAbi } from '../normalize.ts';
import { decodeText, readAbis } from '../read.ts';

const corpus = new URL('../../../../shared/corpus/', import.meta.url);
const read = (path: string): string => readFileSync(new URL(path, corpus), 'utf8');
/** Signatures carry no `internalType`, and each tool has its own order. */
const comparable = (abi: Abi): string[] =>
  abi.map((item) => JSON.stringify(item, (key, value) => (key === 'internalType' ? undefined : value))).sort();

test.each(readdirSync(new URL('abi-files/', corpus)))('%s holds the same ABI, however it is saved', async (name) => {
  const expected = comparable(normalizeAbi(JSON.parse(read('abi-files/plain-abi.json'))));
  const text = read(`abi-files/${name}`);
  const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`;
  for (const bytes of [Buffer.from(text), Buffer.from(windows), Buffer.from(windows, 'utf16le')]) {
    const found = (await readAbis(decodeText(bytes))).filter((entry) => entry.name !== 'IAsset');
    expect(found.map(({ abi }) => comparable(abi))).toEqual([expected]);
  }
});

test('no item of a real ABI is lost, and normalizing twice changes nothing', async () => {
  for (const line of read('families.jsonl').trim().split('\n')) {
    const items: unknown[] = JSON.parse(line).abi;
    const [found] = await readAbis(JSON.stringify(items));
    expect(items.filter((item) => normalizeAbi([item]).length)).toHaveLength(items.length);
    expect(normalizeAbi(found?.abi)).toEqual(normalizeAbi(items));
  }
});
