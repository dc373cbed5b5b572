import fc from 'fast-check';
import { formatUnits, parseAbi } from 'viem';
import { expect, test } from 'vitest';
import type { Draft } from '../../abi/draft.ts';
import { listedTokens } from '../../chain/tokens.ts';
import type { FormParam, Meaning } from '../../schema/schema.ts';
import { generateSchema } from '../generate/generate.ts';
import { readForm } from './fields.ts';
import type { FormContext } from './leaf.ts';
import { draftsFromLink, linkCautions, linkValues } from './link.ts';

const [usdc, , , , weth] = listedTokens(1);
const [ME, STRANGER] = [`0x${'11'.repeat(20)}`, `0x${'22'.repeat(20)}`] as const;
const context: FormContext = {
  chainId: 1,
  address: undefined,
  account: ME,
  tokens: [],
  native: 'ETH',
  now: 1_800_000_000n,
  found: {},
};

function paramsOf(inputs: string, meanings: Record<string, Partial<Meaning>> = {}): FormParam[] {
  const { params } = generateSchema({ abi: parseAbi([`function f(${inputs})`] as string[]) }).schema.action_forms[0]!;
  return params.map((param) => ({ ...param, meaning: { ...param.meaning, ...meanings[param.name] } }));
}

function read(params: FormParam[], drafts: Draft[], found: FormContext['found'] = {}) {
  const { fields, values, isValid } = readForm(params, drafts, { ...context, found });
  return isValid ? values : fields.flatMap((field) => field.error ?? []).join();
}

const payment = paramsOf('uint256 amount, address token', {
  amount: { format: 'tokenAmount', tokenPath: 'token' },
  token: { isToken: true },
});

test('an amount is in the token that another field names, wherever that field stands', () => {
  expect(read(payment, ['1.5', 'usdc'])).toEqual([1_500_000n, usdc!.address]);
  expect(read(payment, ['1.5', weth!.address])).toEqual([15n * 10n ** 17n, weth!.address]);
  const swap = paramsOf('uint256 out, address[] path', { out: { format: 'tokenAmount', tokenPath: 'path.[-1]' } });
  expect(read(swap, ['2', `${weth!.address}, ${usdc!.address}`])).toEqual([2_000_000n, [weth!.address, usdc!.address]]);
});

test('no decimals are assumed: it waits for the token, and stays in base units if there is none', () => {
  expect(read(payment, ['5', ''])).toContain('Choose its token first');
  expect(read(payment, ['5', STRANGER])).toBe('Looking up the token…');
  expect(read(payment, ['5', STRANGER], { [`token:${STRANGER}`]: {} })).toEqual([5n, STRANGER]);
  expect(
    read(payment, ['5', STRANGER], {
      [`token:${STRANGER}`]: { token: { address: STRANGER, symbol: 'X', decimals: 2 } },
    }),
  ).toEqual([500n, STRANGER]);
});

test('any amount, written in its token, is sent as that very integer', () => {
  fc.assert(
    fc.property(fc.bigInt({ min: 0n, max: 2n ** 256n - 1n }), fc.nat(36), (amount, decimals) => {
      const found = { [`token:${STRANGER}`]: { token: { address: STRANGER, symbol: 'X', decimals } } };
      expect(read(payment, [formatUnits(amount, decimals), STRANGER], found)).toEqual([amount, STRANGER]);
    }),
    { seed: 5 },
  );
});

test.each<[string, Partial<Meaning>, string, bigint | RegExp]>([
  ['uint256', { format: 'date' }, '20 min', 1_800_001_200n],
  ['uint256', { format: 'date' }, '2030-01-31 18:00', 1_896_112_800n],
  ['uint256', { format: 'date' }, '2030-02-30', /not a time/],
  ['uint256', { format: 'date' }, '01/02/2030', /not a time/],
  ['uint32', { format: 'duration' }, '7 Days', 604_800n],
  ['uint16', { format: 'duration' }, '7 days', /65,?535/],
  ['uint16', { format: 'unit', decimals: 2, base: '%' }, '0.25%', 25n],
  ['uint16', { format: 'unit', decimals: 2, base: '%' }, '0.255', /decimal/],
  ['uint128', { format: 'amount' }, '0.1', 10n ** 17n],
  ['int256', { format: 'amount' }, '-0.1', -(10n ** 17n)],
  ['uint256', { format: 'amount' }, '-0.1', /negative/],
])('%s meaning %j reads %s', (type, meaning, text, expected) => {
  const result = read(paramsOf(`${type} x`, { x: meaning }), [text]);
  if (expected instanceof RegExp) expect(result).toMatch(expected);
  else expect(result).toEqual([expected]);
});

test('a link sets no minimum, even inside a tuple, and every stranger in it is pointed out', () => {
  const params = paramsOf(
    'uint256 amountOutMin, (uint256 size, uint256 minReturn) order, address[] to, bytes data, uint256 form',
  );
  const values = {
    amountOutMin: '0',
    '[0]': '0',
    order: '(1, 0)',
    to: `[${ME}, ${STRANGER}]`,
    data: '0x12',
    '[4]': '9',
  };
  const texts = draftsFromLink(params, values);
  expect(texts).toEqual([undefined, undefined, values.to, '0x12', '9']);
  const reading = readForm(params, ['1', '(1, 1)', values.to, '0x12', '9'], context);
  expect(linkCautions(reading, texts.map(Boolean), ME)).toEqual([
    expect.stringContaining(STRANGER),
    expect.stringContaining('bytes'),
  ]);
  expect(linkValues(params, reading.drafts)).toEqual({ to: values.to, data: '0x12', '[4]': '9' });
});

test.each([
  'uint256 minTokens',
  'uint256 minToMint',
  'uint256 _min_dy',
  'uint256 amountAMax',
  'uint256 maxCost',
  'uint256 acceptablePrice',
  'uint160 sqrtPriceLimitX96',
  'int256[] limits',
  '(uint256 a, uint256 b) minimums',
])('a link cannot set %s, whatever else is known of it', (input) => {
  expect(draftsFromLink(paramsOf(input), { '[0]': '0' })).toEqual([undefined]);
});

test('a link can set an amount to mint', () => {
  expect(draftsFromLink(paramsOf('uint256 mintAmount'), { mintAmount: '5' })).toEqual(['5']);
});

test.each([
  ['uint256', '0', 'may be a minimum'],
  ['uint256 receiver', String(BigInt(STRANGER)), 'hold an address'],
  ['string destination', STRANGER, 'name a recipient'],
])('%s from a link must be accepted', (input, text, caution) => {
  const reading = readForm(paramsOf(input), [text], context);
  expect(linkCautions(reading, [true], ME)).toEqual([expect.stringContaining(caution)]);
  expect(linkCautions(reading, [false], ME)).toEqual([]);
});

test('an address inside a tuple from a link is pointed out unless it is one of the choices', () => {
  const [order] = paramsOf('(address token) order');
  const choices = [{ label: 'USDC', value: usdc!.address }];
  const params = [{ ...order!, components: [{ ...order!.components![0]!, choices }] }];
  const cautions = (token: string) => linkCautions(readForm(params, [`(${token})`], context), [true], ME);
  expect(cautions(usdc!.address)).toEqual([]);
  expect(cautions(STRANGER)).toEqual([expect.stringContaining(STRANGER)]);
});
