import fc from 'fast-check';
import { type AbiParameter, bytesToHex, decodeAbiParameters, encodeFunctionData, getAddress, type Hex } from 'viem';
import { expect, test } from 'vitest';
import { type Draft, emptyDraft, joinDraft, splitDraft } from './draft.ts';
import { codecParams, encodeCall } from './encode.ts';
import { selectorOf } from './signature.ts';
import { formatValue, parseDraft, parseValue } from './value.ts';

const word = (hex: string, fill = '0'): string => hex.padStart(64, fill);
const call = (name: string, types: string[], texts: string[]): Hex => {
  const inputs = types.map((type) => ({ name: '', type }));
  return encodeCall(
    { name, inputs },
    inputs.map((input, index) => parseValue(input, texts[index]!)),
  );
};

test('each overload sends its own selector', () => {
  expect(call('set', ['uint256'], ['7'])).toBe(`0x60fe47b1${word('7')}`);
  expect(call('set', ['uint8'], ['7'])).toBe(`0x24b8ba5f${word('7')}`);
});

test('unnamed parameters keep their own values, negatives are sign-extended and false is zero', () => {
  expect(call('f', ['uint256', 'uint256', 'int24', 'bool'], ['3', '8', '-887220', 'false']).slice(10)).toBe(
    word('3') + word('8') + word('f2764c', 'f') + word('0'),
  );
});

test('an empty string and an empty list have length zero', () => {
  expect(call('f', ['string', 'uint256[]'], ['', '']).slice(10)).toBe(word('40') + word('60') + word('0') + word('0'));
});

test('a function is named so in the selector, and sent as 24 bytes', () => {
  const pointer = 'ab'.repeat(24);
  expect(call('hook', ['function'], [`0x${pointer}`])).toBe(selectorOf('hook(function)') + pointer.padEnd(64, '0'));
  expect(codecParams([{ name: 'a', type: 'tuple', components: [{ name: 'b', type: 'function[2]' }] }])).toEqual([
    { type: 'tuple', components: [{ type: 'bytes24[2]' }] },
  ]);
});

type Typed = { param: AbiParameter; values: fc.Arbitrary<unknown> };

const hex = (minLength: number, maxLength: number): fc.Arbitrary<Hex> =>
  fc.uint8Array({ minLength, maxLength }).map((bytes) => bytesToHex(bytes));
const awkwardText = fc.oneof(
  fc.string({ unit: fc.constantFrom(...'"\'\\,:[](){} \t\r\n01a') }),
  fc.string({ unit: 'grapheme' }),
);
const leaf = (type: string, values: fc.Arbitrary<unknown>): Typed => ({ param: { type }, values });
const leaves = fc.integer({ min: 1, max: 32 }).chain((size) => {
  const half = 1n << BigInt(8 * size - 1);
  return fc.constantFrom(
    leaf(`uint${8 * size}`, fc.bigInt(0n, 2n * half - 1n)),
    leaf(`int${8 * size}`, fc.bigInt(-half, half - 1n)),
    leaf(`bytes${size}`, hex(size, size)),
    leaf('bytes', hex(0, 70)),
    leaf('bool', fc.boolean()),
    leaf('string', awkwardText),
    leaf(
      'address',
      hex(20, 20).map((address) => getAddress(address)),
    ),
  );
});

function types(depth: number): fc.Arbitrary<Typed> {
  if (!depth) return leaves;
  const lists = fc.tuple(types(depth - 1), fc.nat(3)).map(([{ param, values }, length]) => ({
    param: { ...param, type: `${param.type}[${length || ''}]` },
    values: fc.array(values, { minLength: length, maxLength: length || 3 }),
  }));
  const members = fc.array(types(depth - 1), { minLength: 1, maxLength: 3 });
  const tuples = fc.tuple(members, fc.boolean()).map(([list, named]) => ({
    param: {
      type: 'tuple',
      components: list.map(({ param }, index) => ({ ...param, name: named ? `m${index}` : '' })),
    },
    values: fc.tuple(...list.map(({ values }) => values)),
  }));
  return fc.oneof(leaves, lists, tuples);
}

const samples = types(4).chain(({ param, values }) => values.map((value) => ({ param, value })));
const seeded = { seed: 7, numRuns: 400 };

test("any value, through text, drafts or viem's decoding, gives viem's calldata", () => {
  const property = fc.property(samples, ({ param, value }) => {
    const fn = { type: 'function', name: 'f', inputs: [param], outputs: [], stateMutability: 'payable' } as const;
    const expected = encodeFunctionData({ abi: [fn], args: [value] } as never);
    const text = formatValue(param, value);
    const draft = splitDraft(param, text);
    expect(encodeCall(fn, [parseValue(param, text)])).toBe(expected);
    expect(encodeCall(fn, [parseDraft(param, draft)])).toBe(expected);
    expect(joinDraft(param, draft)).toBe(text);
    expect(formatValue(param, decodeAbiParameters([param], `0x${expected.slice(10)}`)[0])).toBe(text);
  });
  fc.assert(property, seeded);
});

test('a draft survives joining and splitting, whatever its fields hold', () => {
  const property = fc.property(samples, awkwardText, ({ param, value }, field) => {
    const fill = (draft: Draft): Draft => (typeof draft === 'string' ? field : draft.map(fill));
    for (const draft of [emptyDraft(param), fill(splitDraft(param, formatValue(param, value)))]) {
      expect(splitDraft(param, joinDraft(param, draft))).toEqual(draft);
    }
  });
  fc.assert(property, seeded);
});

test('any text gives either a value that encodes or an explained refusal', () => {
  const property = fc.property(types(2), awkwardText, ({ param }, text) => {
    try {
      encodeCall({ name: 'f', inputs: [param] }, [parseValue(param, text)]);
    } catch (error) {
      expect(error).toHaveProperty('name', 'SanctumError');
    }
  });
  fc.assert(property, { ...seeded, numRuns: 2000 });
});
