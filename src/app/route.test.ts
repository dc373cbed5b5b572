import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatRoute, parseRoute } from './route.ts';

test.each([
  ['', {}],
  ['#/base', { chain: 'base' }],
  ['#/8453/0xAb/', { chain: '8453', target: '0xAb' }],
  [
    '#/ethereum/caf%C3%A9.eth?tab=swap&amount=1.5',
    { chain: 'ethereum', target: 'café.eth', tab: 'swap', values: { amount: '1.5' } },
  ],
  ['#/base/%E0%A4%A', { chain: 'base', target: '�%A' }],
])('%s', (hash, route) => {
  expect(parseRoute(hash)).toEqual(route);
});

test('a route survives being a link', () => {
  const text = fc.string({ unit: 'grapheme', minLength: 1 });
  const name = text.filter((value) => value === value.trim());
  const values = fc.dictionary(
    text.filter((key) => !/^(tab|form|abi|__proto__)$/.test(key)),
    text,
    { minKeys: 1, noNullPrototype: true },
  );
  fc.assert(
    fc.property(
      fc.record({ chain: name, target: name, form: text, abi: text, values }, { noNullPrototype: true }),
      (route) => {
        expect(parseRoute(new URL(formatRoute(route), 'http://127.0.0.1').hash)).toEqual(route);
      },
    ),
    { seed: 2 },
  );
});
