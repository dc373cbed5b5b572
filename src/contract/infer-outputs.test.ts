import fc from 'fast-check';
import {
  bytesToHex,
  decodeAbiParameters,
  encodeAbiParameters,
  keccak256,
  maxUint256,
  padHex,
  parseAbiParameters,
} from 'viem';
import { expect, test } from 'vitest';
import { inferOutputs } from './infer-outputs.ts';

const ACCOUNT = '0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2';

test.each<[string, unknown[], string]>([
  ['uint256', [0n], 'uint256'],
  ['bool', [true], 'uint256'],
  ['uint256', [maxUint256], 'uint256'],
  ['uint256', [10n ** 45n], 'uint256'],
  ['int24', [-887220], 'int256'],
  ['address', [ACCOUNT], 'address'],
  ['bytes32', [keccak256('0x')], 'bytes32'],
  ['string', ['A'], 'string'],
  ['string', ['Wrapped Ether, with a name that is over 32 bytes: Ξ'], 'string'],
  ['string', [''], 'bytes'],
  ['bytes', ['0x00ff01'], 'bytes'],
  ['uint256[]', [[7n]], 'uint256[]'],
  ['address[]', [[ACCOUNT, ACCOUNT]], 'address[]'],
  ['uint112,address', [5n, ACCOUNT], 'uint256,address'],
  ['string,uint256', ['offsets are not figures', 1n], ''],
  ['string[]', [['a', 'b']], ''],
])('%s holding %s', (types, values, expected) => {
  const outputs = inferOutputs(encodeAbiParameters(parseAbiParameters(types), values));
  expect(outputs.map((output) => output.type).join()).toBe(expected);
});

test('nothing, a part of a word, and a padded answer', () => {
  expect(inferOutputs('0x')).toEqual([]);
  expect(inferOutputs('0x01')).toEqual([]);
  expect(inferOutputs(padHex(padHex('0x12'), { dir: 'right', size: 4096 }))).toEqual([{ name: '', type: 'uint256' }]);
});

test('whatever is inferred encodes back to the data', () => {
  const small = fc.integer({ min: 0, max: 96 }).map((value) => value.toString(16).padStart(64, '0'));
  const any = fc.uint8Array({ minLength: 32, maxLength: 32 }).map((bytes) => bytesToHex(bytes).slice(2));
  fc.assert(
    fc.property(fc.array(fc.oneof(small, any), { minLength: 1, maxLength: 6 }), (words) => {
      const data = `0x${words.join('')}` as const;
      const outputs = inferOutputs(data);
      fc.pre(outputs.length > 0);
      expect(encodeAbiParameters(outputs, decodeAbiParameters(outputs, data))).toBe(data);
    }),
  );
});
