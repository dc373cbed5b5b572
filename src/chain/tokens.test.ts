import { expect, test } from 'vitest';
import { describeToken } from './tokens.ts';

const ADDRESS = `0x${'12'.repeat(20)}` as const;

test.each([
  ['MKR\0\0', 18n, 'MKR'],
  [undefined, 8n, '0x1212…1212'],
  ['usdc', 6n, 'usdc(0x1212…1212)'],
  ['USD\u0421', 6n, 'USD\u0421(0x1212…1212)'],
  ['SEAT', 0n, 'SEAT'],
  ['\0', 0n, undefined],
  ['HUGE', 78n, undefined],
  ['NONE', undefined, undefined],
])('a contract that says %j with %s decimals is shown as %s', (symbol, decimals, shown) => {
  expect(describeToken(1, ADDRESS, symbol, decimals)?.symbol).toBe(shown);
});
