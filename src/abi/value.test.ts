import { type AbiParameter, getAddress, parseAbiParameter } from 'viem';
import { describe, expect, test } from 'vitest';
import { childParam, emptyDraft, joinDraft, MAX_PASTED_LENGTH, splitDraft } from './draft.ts';
import { formatValue, parseLeaf, parseValue } from './value.ts';

const A = getAddress(`0x${'a1'.repeat(20)}`);
const B = getAddress(`0x${'b2'.repeat(20)}`);
const param = (type: string): AbiParameter => parseAbiParameter(type) as AbiParameter;
const parse = (type: string, text: string): unknown => parseValue(param(type), text);

describe('single values', () => {
  test('every integer width takes its bounds and nothing beyond', () => {
    for (let bits = 8n; bits <= 256n; bits += 8n) {
      const half = 1n << (bits - 1n);
      for (const [type, min, max] of [
        [`uint${bits}`, 0n, 2n * half - 1n],
        [`int${bits}`, -half, half - 1n],
      ] as const) {
        expect([parse(type, `${min}`), parse(type, `${max}`)]).toEqual([min, max]);
        for (const beyond of [min - 1n, max + 1n]) expect(() => parse(type, `${beyond}`)).toThrow('out of range');
      }
    }
  });

  test.each([
    ['int24', ' -887220 ', -887_220n],
    ['uint8', '0xFf', 255n],
    ['int8', '-0x80', -128n],
    ['uint256', '1.5e18', 1_500_000_000_000_000_000n],
    ['uint256', '1,000,000', 1_000_000n],
    ['bool', 'FALSE', false],
    ['bool', '0', false],
    ['bool', 'true', true],
    ['bytes', '', '0x'],
    ['bytes2', '0xABcd', '0xabcd'],
  ])('%s reads %j', (type, text, value) => {
    expect(parse(type, text)).toBe(value);
  });

  test.each(['{"a":1}', '1.10', '1e3', ' padded ', '"quoted"', '[a, b]', '0x12', 'true', '', 'a\\n\n🦊'])(
    'the string %j is kept as typed',
    (text) => expect(parse('string', text)).toBe(text),
  );

  test.each([
    ['int24', '-8388609', 'int24 holds -8388608 to 8388607'],
    ['int8', '0xff', 'int8 holds -128 to 127'],
    ['uint256', '-1', 'uint256 holds 0 to 2^256 - 1'],
    ['uint256', '1.0', 'not a whole number'],
    ['uint256', '1.55e1', 'too precise'],
    ['uint256', '1,000', 'ambiguous'],
    ['uint256', '1.23457E+18', 'rounded'],
    ['uint256', '0b1', 'not a whole number'],
    ['uint256', '', 'Enter a whole number'],
    ['bool', 'no', 'not true or false'],
    ['bool', '', 'Enter true or false'],
    ['bytes', '0x123', 'odd number'],
    ['bytes', 'cafe', 'type 0x'],
    ['bytes32', '0x01', 'exactly 64'],
    ['string', '\ud83e', 'broken Unicode'],
  ])('%s refuses %j: %s', (type, text, reason) => {
    expect(() => parse(type, text)).toThrow(reason);
  });

  test.each(['fixed128x18', 'interest.Mode', 'uint7', 'bytes33'])('%s is unsupported', (type) => {
    expect(() => parseLeaf({ type }, '1')).toThrow(expect.objectContaining({ code: 'unsupported_type' }));
  });

  test('an enum takes a name or a number in range', () => {
    const sides = { type: 'uint8[]', variants: ['Buy', 'Sell'] };
    expect(parseValue(sides, 'Sell, 0')).toEqual([1n, 0n]);
    expect(formatValue(sides, [1, 0n])).toBe('[Sell, Buy]');
    for (const text of ['2', 'Hold']) expect(() => parseValue(sides, text)).toThrow('one of Buy, Sell');
  });
});

describe('lists and tuples', () => {
  test.each([
    `[${A},${B}]`,
    `["${A}","${B}"]`,
    `('${A}', '${B}',)`,
    ` ${A} , ${B} `,
    `${A}\r\n${B}\r\n`,
    `${A}\r${B}`,
    `${A}\t${B}`,
    `[\n\t"${A}",\n\t"${B}"\n]`,
  ])('addresses from %j', (text) => expect(parse('address[]', text)).toEqual([A, B]));

  test.each([
    `[(${A}, 5), (${B}, 6)]`,
    `[["${A}","5"],["${B}",6]]`,
    `(${A},5),(${B},6)`,
    `${A},5\n\n${B},6`,
    `${A}\t5\r\n${B}\t6\r\n`,
    `[{"amount":\t5, "to": "${A}"},\n {to: ${B}, amount: 6,}]`,
  ])('rows from %j', (text) => {
    expect(parse('(address to, uint96 amount)[]', text)).toEqual([
      [A, 5n],
      [B, 6n],
    ]);
  });

  test.each([
    ['uint256[]', '[1000000000000000001]', [1_000_000_000_000_000_001n]],
    ['(uint256 a)', '{"a":1000000000000000001}', [1_000_000_000_000_000_001n]],
    ['uint256[]', '', []],
    ['uint256[][]', '[[], [1]]', [[], [1n]]],
    ['uint256[][]', '1,2\n3', [[1n, 2n], [3n]]],
    ['uint256[]', '[100,200]', [100n, 200n]],
    ['uint256[]', '100, 200', [100n, 200n]],
    ['uint256[]', '500,3000', [500n, 3000n]],
    ['uint256[2]', '100,200', [100n, 200n]],
    ['(address,(uint128,bool))', `(${A},(5,true))`, [A, [5n, true]]],
    ['(address,uint8)[]', `${A}, 5`, [[A, 5n]]],
    ['(bool,uint8[])', 'true,"[1,2]"', [true, [1n, 2n]]],
    ['string[]', '[1.10, true, null]', ['1.10', 'true', 'null']],
    ['string[]', '"a, b", " c ", ""', ['a, b', ' c ', '']],
    ['string[]', "it's here\nso (is) this", ["it's here", 'so (is) this']],
    ['string[]', '["say ""hi""", "\\u00e9\\n\\"]"]', ['say "hi"', 'é\n"]']],
    ['(bool,string,string,uint8)', 'true\tWell, yes\t\t1', [true, 'Well, yes', '', 1n]],
  ])('%s reads %j', (type, text, value) => {
    expect(parse(type, text)).toEqual(value);
  });

  test.each([
    ['uint256[]', '1,000', 'ambiguous'],
    ['uint256[]', '100,200', 'ambiguous'],
    ['uint256[]', '12,34,567', 'ambiguous'],
    ['uint256[]', '[1,000]', 'ambiguous'],
    ['uint256[]', '[1,500, 2,500]', 'ambiguous'],
    ['uint256[2]', '1,000', 'ambiguous'],
    ['(address,uint256,uint256)', `${A},1,000`, 'ambiguous'],
    ['uint256[]', '1,5\n2,5', 'several values'],
    ['uint256[]', '100,200,300\n400,500,600', 'several values'],
    ['uint256[]', '1\t2\n3\t4', 'several values'],
    ['uint256[]', '1 000', 'not a whole number'],
    ['uint256[]', '1,,2', 'missing'],
    ['uint256[]', '1\n\n2', 'missing'],
    ['uint256[]', '[[1],[2]]', 'several values'],
    ['uint256[]', '[1, 2', 'no matching bracket'],
    ['uint256[]', '[1, 2)', 'no matching bracket'],
    ['uint256[][]', '1, 2', 'where each row ends'],
    ['uint256[][]', '1\n\n2', 'blank'],
    ['(uint8[],uint8[])[]', '[1,2],[3,4]', 'its own brackets'],
    ['string[]', 'Hello, world', 'ambiguous'],
    ['string[]', 'a,b\nc,d', 'several values'],
    ['string[]', '[“a”, “b”]', 'curly quotes'],
    ['string[]', '["a" b]', 'after its closing quote'],
    ['string[]', '["a]', 'never closed'],
    ['string[]', '["C:\\dir"]', 'unknown escape'],
    ['(uint8 a, uint8 b)', '{a: 1}', 'b is missing'],
    ['(uint8 a, uint8 b)', '{a: 1, a: 2, b: 3}', 'given twice'],
    ['(uint8 a, uint8 b)', '{a: 1, b: 2, c: 3}', 'no member "c"'],
    ['(uint8 a, uint8)', '{a: 1}', 'in order'],
    ['(address to, uint96 amount)[] rows', `${A},5\n${B},ten`, /^rows\[1\]\.amount: "ten" is not/],
    ['(address to, uint96)[] rows', `${A},5\n${B}`, 'rows[1]: Expected 2 values (to, uint96), but found 1.'],
  ])('%s refuses %j: %s', (type, text, reason) => {
    expect(() => parse(type, text)).toThrow(reason);
  });

  test('a matrix keeps its shape', () => {
    expect(formatValue(param('uint8[2][3]'), parse('uint8[2][3]', '9,8\n7,6\n5,4'))).toBe('[[9, 8], [7, 6], [5, 4]]');
    expect(() => parse('uint8[2][3]', '[[9,8,7],[6,5,4]]')).toThrow('Expected 3 values, but found 2');
    expect(() => parse('uint8[2][3]', '9,8,7,6,5,4')).toThrow('Expected 3 values');
  });

  test('a value of the wrong shape is not formatted', () => {
    expect(() => formatValue(param('(uint8 a, uint8 b) pair'), { a: 1 })).toThrow('pair.b: This value does not fit');
    expect(() => formatValue(param('uint256'), 1e21)).toThrow('does not fit');
  });
});

describe('drafts', () => {
  test('start in the shape of the type', () => {
    expect(emptyDraft(param('(address,(uint8,bool),bytes[],int8[2])'))).toEqual(['', ['', ''], [], ['', '']]);
  });

  test('hold fields that are not yet valid', () => {
    const rows = param('(address,uint96)[]');
    expect(splitDraft(rows, 'bob.eth, ten')).toEqual([['bob.eth', 'ten']]);
    expect(joinDraft(rows, [['', '1,000']])).toBe('[("", "1,000")]');
  });

  test('an element loses one dimension', () => {
    const grid = { name: 'grid', type: 'uint8[2][]', internalType: 'enum Side[2][]' };
    expect(childParam(grid, 5)).toEqual({ name: '', type: 'uint8[2]', internalType: 'enum Side[2]' });
  });

  test('huge lists and texts are not built', () => {
    expect(emptyDraft(param('uint256[1000000000]'))).toEqual([]);
    expect(emptyDraft(param('uint256[1000][1000][1000]'))).toEqual([]);
    expect(() => parse('uint256[1000000000]', '1, 2')).toThrow('Expected 1000000000 values');
    expect(() => parse('uint256[]', '1'.repeat(MAX_PASTED_LENGTH + 1))).toThrow('over the limit');
    expect(() => parse('uint256[]', '['.repeat(100_000))).toThrow('no matching bracket');
  });
});
