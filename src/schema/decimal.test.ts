import fc from 'fast-check';
import { parseUnits } from 'viem';
import { expect, test } from 'vitest';
import { exact, fixed } from './decimal.ts';
import { evaluate } from './evaluate.ts';
import { apy, div, int, nonzero } from './expr.ts';
import { format, formatResult, textOf } from './format.ts';
import { ratio } from './ratio.ts';
import type { Expr, Unit } from './schema.ts';

const seeded = { seed: 3, numRuns: 400 };
const [USDC, WETH, ODD] = ['0xa0', '0xc0', '0x0d'] as const;
const context = {
  native: 'ETH',
  tokens: [
    { address: USDC, symbol: 'USDC', decimals: 6 },
    { address: WETH, symbol: 'WETH', decimals: 18 },
  ],
};
const amounts = fc
  .tuple(fc.bigInt({ min: 0n, max: 2n ** 256n - 2n }), fc.nat(255))
  .map(([value, bits]) => value >> BigInt(bits));

test('an exact amount reads back as the same integer', () => {
  fc.assert(
    fc.property(amounts, fc.nat(36), (amount, decimals) => {
      expect(parseUnits(exact(amount, decimals).replaceAll(',', ''), decimals)).toBe(amount);
    }),
    seeded,
  );
});

test('a shown amount is never more than the real one, and within a ten-thousandth of it', () => {
  fc.assert(
    fc.property(amounts, fc.nat(36), (amount, decimals) => {
      const tokens = [{ address: ODD, symbol: 'ODD', decimals }];
      const { figure } = format(ratio(amount), { format: 'Token', token: ODD }, { ...context, tokens });
      const shown = parseUnits(figure.replaceAll(',', ''), decimals);
      expect(shown <= amount && (amount - shown) * 10_000n <= amount).toBe(true);
    }),
    seeded,
  );
});

test('rounding carries, and leaves no minus on zero', () => {
  expect([fixed(ratio(999_995n, 1000n), 2), fixed(ratio(-1n, 1000n), 2), fixed(ratio(-15n, 10n), 0)]).toEqual([
    '1,000.00',
    '0.00',
    '-2',
  ]);
});

test.each<[Expr, Unit, string]>([
  [int(1_234_567_891), { format: 'Token', token: USDC }, '1,234.56 USDC'],
  [int(1), { format: 'Token', token: WETH }, '0.000000000000000001 WETH'],
  [int(10n ** 18n), { format: 'Token', token: ODD }, '1,000,000,000,000,000,000 base units'],
  [int(2n ** 256n - 1n), { format: 'Token', token: USDC }, 'unlimited USDC'],
  [div(int(3_012_440_000), int(10n ** 18n)), { format: 'Price', token: USDC, per: WETH }, '3,012.44 USDC per WETH'],
  [int(3), { format: 'Price', token: USDC, per: ODD }, '— (decimals unknown)'],
  // e^0.05 − 1
  [apy(div(int(5), int(100))), { format: 'Percent' }, '5.13%'],
  [div(int(3), int(1_000_000)), { format: 'Percent' }, '0.0003%'],
  [div(int(1), int(1000)), { format: 'Usd' }, '<$0.01'],
  [div(int(1_199), int(1000)), { format: 'Health' }, '1.19'],
  [int(1_800_000_000), { format: 'Date' }, '2027-01-15 08:00:00 UTC'],
  [int(0), { format: 'Token', token: USDC }, '0 USDC'],
  [div(int(1), int(0)), { format: 'Percent' }, '—'],
  [nonzero(int(0)), { format: 'Usd' }, '—'],
  [{ read: 'missing()', at: [0] }, { format: 'Raw' }, '—'],
])('%j as %j is %s', (expr, unit, text) => {
  expect(textOf(formatResult(evaluate(expr, {}), unit, context))).toBe(text);
});
