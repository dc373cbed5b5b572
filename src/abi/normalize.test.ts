import type { AbiFunction } from 'viem';
import { expect, test } from 'vitest';
import { MAX_ITEMS, MAX_TYPE_DEPTH, normalizeAbi } from './normalize.ts';
import { signatureOf } from './signature.ts';

const functions = (items: unknown[]): AbiFunction[] => normalizeAbi(items) as AbiFunction[];
const taking = (...inputs: unknown[]): object => ({ type: 'function', name: 'f', inputs });

test.each([
  [{ constant: true }, 'view'],
  [{ constant: false, payable: true }, 'payable'],
  [{ constant: false }, 'nonpayable'],
  [{ stateMutability: 'nonpayable' }, 'nonpayable'],
  [{ stateMutability: 'pure', constant: true }, 'pure'],
  [{ stateMutability: 'nonpayable', constant: true }, 'nonpayable'],
])('%j is %s', (fields, stateMutability) => {
  expect(normalizeAbi([{ type: 'function', name: 'f', ...fields }])).toEqual([
    { type: 'function', name: 'f', inputs: [], outputs: [], stateMutability },
  ]);
});

test('fills in what old compilers left out, and keeps only what is known', () => {
  const inputs = [
    { type: 'uint[2][]', internalType: 'Price[2][]' },
    { type: 'byte', components: [], extra: 1 },
  ];
  expect(functions([{ name: 'f', inputs, gas: 5 }])[0]?.inputs).toStrictEqual([
    { name: '', type: 'uint256[2][]', internalType: 'Price[2][]' },
    { name: '', type: 'bytes1' },
  ]);
});

test('drops exact duplicates, but not overloads', () => {
  const abi = functions([taking({ type: 'uint' }), taking({ type: 'uint256', name: '' }), taking({ type: 'uint8' })]);
  expect(abi.map(signatureOf)).toEqual(['f(uint256)', 'f(uint8)']);
});

test('odd types are kept and malformed items left out, without harm to the rest', () => {
  const odd = ['function', 'fixed', 'Lib.Mode', 'Set.Data storage'].map((type) => taking({ type }));
  const malformed = [null, 7, taking({}), taking({ type: 'tuple' }), { ...taking(), name: 'g()' }, { type: 'struct' }];
  expect(functions([...malformed, ...odd, taking()]).map(signatureOf)).toEqual([
    'f(function)',
    'f(fixed128x18)',
    'f(Lib.Mode)',
    'f(Set.Data storage)',
    'f()',
  ]);
});

test('refuses what is no ABI', () => {
  expect(normalizeAbi([])).toEqual([]);
  expect(() => normalizeAbi({ abi: [] })).toThrow('is a list');
  expect(() => normalizeAbi([{ name: 'left-pad' }])).toThrow('not an ABI');
});

test('refuses an ABI over its limits', () => {
  const nest = (depth: number, width: number): object =>
    depth ? { type: 'tuple', components: Array(width).fill(nest(depth - 1, width)) } : { type: 'bool' };
  expect(normalizeAbi([taking(nest(MAX_TYPE_DEPTH, 1))])).toHaveLength(1);
  expect(() => normalizeAbi([taking(nest(MAX_TYPE_DEPTH + 1, 1))])).toThrow('levels of nesting');
  expect(() => normalizeAbi([taking({ type: `bool${'[]'.repeat(500)}` })])).toThrow('levels of nesting');
  expect(() => normalizeAbi([taking(nest(20, 10))])).toThrow('parameters');
  expect(() => normalizeAbi(Array(MAX_ITEMS + 1).fill(taking()))).toThrow('items');
});
