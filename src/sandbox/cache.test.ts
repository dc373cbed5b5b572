import { spawnSync } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { cached } from './cache.ts';

let directory: string;

beforeEach(async () => {
  directory = await mkdtemp(join(tmpdir(), 'sanctum-cache-test-'));
  vi.stubEnv('SANCTUM_CACHE_DIR', directory);
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(directory, { recursive: true });
});

const get = (value: string, inputs: unknown = 1n) => cached({ name: 'entry', inputs, produce: async () => value });
const storedFile = async () => join(directory, (await readdir(directory))[0]!);

test('a value is produced once for the same inputs, and again for others', async () => {
  expect([await get('first'), await get('second'), await get('third', 2n)]).toEqual(['first', 'first', 'third']);
  expect(await readdir(directory)).toHaveLength(2);
});

test.each([
  ['emptied', () => Buffer.alloc(0)],
  ['cut short', (bytes: Buffer) => bytes.subarray(0, -3)],
  ['changed in one bit', (bytes: Buffer) => bytes.map((byte, index) => (index === 13 ? byte ^ 1 : byte))],
])('a file that was %s is rebuilt', async (_, damage) => {
  await get('first');
  const file = await storedFile();
  await writeFile(file, damage(await readFile(file)));
  expect([await get('second'), await get('third')]).toEqual(['second', 'second']);
});

test('a second caller waits for the first instead of repeating its work', async () => {
  const produce = vi.fn(() => sleep(50, 'slow'));
  const onWait = vi.fn();
  const entry = { name: 'entry', inputs: 1, produce, onWait };
  expect(await Promise.all([cached(entry), cached(entry)])).toEqual(['slow', 'slow']);
  expect(produce).toHaveBeenCalledOnce();
  expect(onWait).toHaveBeenCalledOnce();
});

test('the lock of a process that died is taken over', async () => {
  await get('first');
  const file = await storedFile();
  await rm(file);
  await writeFile(`${file}.lock`, String(spawnSync(process.execPath, ['--version']).pid));
  expect(await get('second')).toBe('second');
});

test('a failure leaves nothing behind', async () => {
  await expect(cached({ name: 'entry', inputs: 1, produce: () => Promise.reject(new Error('no')) })).rejects.toThrow(
    'no',
  );
  expect(await readdir(directory)).toEqual([]);
});

test('a directory that cannot be made names the setting to change', async () => {
  await writeFile(join(directory, 'file'), '');
  vi.stubEnv('SANCTUM_CACHE_DIR', join(directory, 'file', 'cache'));
  await expect(get('first')).rejects.toThrow('Set SANCTUM_CACHE_DIR');
});
