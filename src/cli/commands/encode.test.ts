import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { encode } from './encode.ts';

const folder = mkdtempSync(join(tmpdir(), 'sanctum-encode-'));
afterAll(() => rmSync(folder, { recursive: true }));

const abi = join(folder, 'contracts.json');
const contracts = {
  Dial: { abi: ['function set(uint256 n)', 'function set(uint8)'] },
  Bell: { abi: ['function ring()'] },
};
writeFileSync(abi, JSON.stringify({ contracts }));
const dial = { abi, contract: 'Dial' };

test.each(['set(uint256)', ' set ( uint n ) ', 'function set(uint256 other) external returns (bool)'])(
  'finds %j',
  async (signature) => {
    const data = `0x60fe47b1${'7'.padStart(64, '0')}`;
    expect(await encode({ ...dial, function: signature }, ['7'])).toEqual({ success: true, data });
  },
);

test('a bare name will do where it is not overloaded', async () => {
  const bell = { abi, contract: 'Bell' };
  expect(await encode({ ...bell, function: 'ring' }, [])).toEqual(await encode({ ...bell, function: 'ring()' }, []));
});

test.each([
  [{ function: 'set' }, ['7'], 'ambiguous_function', 'set(uint256), set(uint8)'],
  [{ function: 'set(bool)' }, ['7'], 'unknown_function', 'It has set(uint256), set(uint8)'],
  [{ function: 'ring' }, [], 'unknown_function', 'no function "ring"'],
  [{}, [], 'usage', 'takes 1 value, but got 0'],
  [{}, ['1', '2'], 'usage', 'but got 2'],
  [{}, ['256'], 'invalid_value', 'parameter 1: "256" is out of range'],
  [{ contract: undefined }, ['7'], 'ambiguous_contract', 'Dial, Bell. Choose one with --contract NAME'],
  [{ contract: 'Horn' }, ['7'], 'unknown_contract', 'Dial, Bell'],
  [{ abi: join(folder, 'absent.json') }, ['7'], 'unreadable_file', 'no such file'],
  [{ abi: folder }, ['7'], 'unreadable_file', 'is a directory'],
])('refusal %#', async (options, texts, code, reason) => {
  await expect(encode({ ...dial, function: 'set(uint8)', ...options }, texts)).rejects.toMatchObject({
    code,
    message: expect.stringContaining(reason),
  });
});
