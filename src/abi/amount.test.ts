import fc from 'fast-check';
import { formatUnits, maxUint256 } from 'viem';
import { describe, expect, test } from 'vitest';
import { parseAmount, parsePercent } from './amount.ts';

describe('parseAmount', () => {
  test.each([
    ['1.5', 6, 1_500_000n],
    [' .25 ', 2, 25n],
    ['7.', 1, 70n],
    ['0', 18, 0n],
    ['0e999999999999', 18, 0n],
    ['4.20000000000', 6, 4_200_000n],
    ['3e-6', 6, 3n],
    ['2.5E+3', 0, 2500n],
    ['1,000.50', 2, 100_050n],
    ['1,000,000', 0, 1_000_000n],
    ['12_000', 0, 12_000n],
    ['1.000', 6, 1_000_000n],
    ['99999999999.999999999999999999', 18, 10n ** 29n - 1n],
    [String(maxUint256), 0, maxUint256],
  ])('%j with %i decimals is %s', (text, decimals, units) => {
    expect(parseAmount(text, decimals)).toBe(units);
  });

  test.each([
    ['2.0000004999999999999', 6, 'too precise: at most 6 decimals'],
    ['3e-7', 6, 'too precise'],
    ['0.5', 0, 'only whole numbers'],
    ['1e80', 18, '256 bits'],
    ['1e999999999999', 18, '256 bits'],
    [String(maxUint256 + 1n), 0, '256 bits'],
    ['1,000', 6, 'Type 1000 or 1.000.'],
    ['1,5', 6, 'type 1.5.'],
    ['0,500', 6, 'type 0.500.'],
    ['2.500', 2, 'Type 2500 or 2.5.'],
    ['10.000', 0, 'Type 10000 or 10.'],
    ['1.000,50', 6, 'separators'],
    ['1,00,000', 6, 'separators'],
    ['1 000', 6, 'separators'],
    ['-1', 6, 'negative'],
    ['١٢', 6, 'digits 0 to 9'],
    ['１', 6, 'digits 0 to 9'],
    ['', 6, 'Enter an amount'],
    ['1', Number.NaN, 'decimals are not known'],
    ...['NaN', 'Infinity', '.', 'e5', '0x10', '5 ETH'].map((text) => [text, 6, 'not a number'] as const),
  ])('%j with %i decimals is refused: %s', (text, decimals, reason) => {
    expect(() => parseAmount(text, decimals)).toThrow(reason);
  });

  test.each(['1e3', '1e0', '1_000', '1,000,000', '1,000.5'])(
    '%j is refused where only plain digits will do',
    (text) => {
      expect(() => parseAmount(text, 6, { exponent: false })).toThrow(text);
    },
  );

  test('reads back any amount that is printed in full', () => {
    const roundTrip = fc.property(fc.bigInt(0n, maxUint256), fc.integer({ min: 0, max: 80 }), (units, decimals) => {
      expect(parseAmount(formatUnits(units, decimals), decimals)).toBe(units);
    });
    fc.assert(roundTrip, { seed: 1, numRuns: 300 });
  });
});

describe('parsePercent', () => {
  test('is exact where floating point is not', () => {
    expect(['0', '0.1%', '0.29', '0.57 %', '100'].map(parsePercent)).toEqual([0n, 10n, 29n, 57n, 10_000n]);
  });

  test.each(['', '%', 'abc', '-1', '0.005', '0,5', '1e1', '5%%'])('refuses %j', (text) => {
    expect(() => parsePercent(text)).toThrow(expect.objectContaining({ code: 'invalid_amount' }));
  });
});
