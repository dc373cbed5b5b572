import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { field, sampleSchema } from '../../../test/refining.ts';
import type { ViewSchema } from '../../schema/schema.ts';
import { applyDelta } from './apply.ts';
import { type Delta, parseDelta } from './delta.ts';
import { paramsOf } from './open-to-change.ts';

const schema = sampleSchema();
const FROB = 'frob((uint256),address)';
const MOVE = 'move(address,address)';

const label = (id: string, text: string): Delta => ({ fields: [{ id, label: text }] });
const group = (id: string, text: string): Delta => ({ fields: [{ id, group: text }] });
const formLabel = (signature: string, text: string): Delta => ({ forms: [{ signature, label: text }] });
const paramLabel = (signature: string, path: string, text: string): Delta => ({
  forms: [{ signature, params: [{ path, label: text }] }],
});

test('a good delta relabels, regroups and charts, and is recorded', () => {
  const delta: Delta = {
    title: 'Curve 3pool GLD/Silver',
    fields: [
      { id: 'A', label: 'Amplification', group: 'Parameters', sparkline: true },
      { id: 'reserve0', label: 'GLD in the pool' },
    ],
    forms: [
      { signature: 'join(uint256,uint256)', params: [{ path: '0', label: 'Amount to add' }] },
      { signature: FROB, label: 'Frob: adjust a vault', params: [{ path: '0.0', label: 'Collateral change' }] },
      { signature: 'peek(uint256)', label: 'Look up a price', params: [] },
    ],
  };
  const refined = applyDelta(schema, delta);
  expect(refined).toMatchObject({ title: delta.title, generation_method: 'LlmRefined' });
  expect(refined.llm_schema_override).toEqual(delta);
  expect(refined.display_fields[1]).toMatchObject({ label: 'Amplification', group: 'Parameters', widget: 'Sparkline' });
  expect(refined.action_forms[1]?.label).toBe('Frob: adjust a vault');
  expect(refined.action_forms[1]?.params[0]?.components?.[0]?.label).toBe('Collateral change');
  expect(refined.query_forms[0]?.label).toBe('Look up a price');
  expect(schema).toEqual(sampleSchema());
});

test('a new label keeps the marks for a guess and for the user’s own figure', () => {
  const fields = [
    { id: 'rho', label: 'Last accrual' },
    { id: 'earned', label: 'Rewards (you)' },
  ];
  const labels = applyDelta(schema, { fields }).display_fields.map((each) => each.label);
  expect(labels).toEqual(expect.arrayContaining(['Last accrual ?', 'Rewards (you)']));
});

test('two fields do not get one label, and only four get a sparkline', () => {
  const fields = schema.display_fields.map(({ id }) => ({ id, label: 'Setting', sparkline: true }));
  const refined = applyDelta(schema, { fields }).display_fields;
  expect(refined.filter((each) => each.label.startsWith('Setting'))).toHaveLength(1);
  expect(refined.filter((each) => each.widget === 'Sparkline' && each.id !== 'price')).toHaveLength(4);
});

test.each<[string, Delta]>([
  ['an address', label('owner', 'Owner 0xdeadbeef')],
  ['a figure', label('fee', 'Fee is 0')],
  ['a figure in words', label('A', 'A in millions')],
  ['another index', label('reserve0', 'Reserve 1')],
  ['a unit', label('A', 'A (percent)')],
  ['a currency sign', label('reserve0', 'Reserve in $')],
  ['a period', label('fee', 'Fee per year')],
  ['a yield', label('fee', 'Apy')],
  ['the view’s other token', label('reserve0', 'silver reserve')],
  ['a well-known token', label('reserve0', 'usdc reserve')],
  ['an unknown ticker', label('reserve0', 'Reserve of stXYZ')],
  ['look-alike letters', label('reserve0', 'Reserve in UЅDС')],
  ['an escape sequence', label('A', '\u001b[2JAmp')],
  ['a link', label('A', 'See pool.example')],
  ['an essay', label('A', 'A very long label '.repeat(4))],
  ['a claim of ownership', label('supplied', 'Your deposit')],
  ['the opposite', label('supplied', 'Total borrowed')],
  ['another field’s label with a word added', label('A', 'Swap fee')],
  ['a swap of labels', { fields: [...label('A', 'Fee').fields!, ...label('fee', 'A').fields!] }],
  ['a new label for a figure in the review', label('health', 'Score')],
  ['a field that does not exist', label('__proto__', 'Anything')],
  ['a move into Yours', group('A', 'yours')],
  ['a group that poses as Yours', group('A', 'My position')],
  ['a move out of Yours', group('stake', 'Pool')],
  ['a move into More', group('fee', 'More')],
  ['a move of the headline', group('price', 'Pool')],
  ['a chart of an address', { fields: [{ id: 'owner', sparkline: true }] }],
  ['a title that vouches', { title: 'Verified GLD/Silver' }],
  ['a title with another token', { title: 'GLD/Silver/USDC' }],
  ['a title without its tokens', { title: 'Metals' }],
  ['a new label for a tab', formLabel('join(uint256,uint256)', 'Join the pool')],
  ['another verb for a write', formLabel(MOVE, 'Collect rewards')],
  ['a new label for a form with a warning', formLabel('claim(uint256)', 'Claim rewards')],
  ['a new label for a described form', formLabel('exit(uint256)', 'Exit the pool')],
  ['a new label for a template’s form', formLabel('cage()', 'Cage it')],
  ['a new label for a template’s parameter', paramLabel('join(uint256,uint256)', '1', 'Size')],
  ['a new label for a described parameter', paramLabel('exit(uint256)', '0', 'Size')],
  ['a new label for the recipient', paramLabel(FROB, '1', 'Account')],
  ['a sibling’s label', paramLabel(MOVE, '0', 'Dst')],
  ['a source called a destination', paramLabel(MOVE, '0', 'Destination')],
])('refuses %s', (_, delta) => {
  expect(applyDelta(schema, delta)).toBe(schema);
});

test('refuses to retitle what a factory has confirmed, to pose as a token, or to name a bare selector', () => {
  const confirmed: ViewSchema = { ...schema, classified_by: 'factory' };
  expect(applyDelta(confirmed, { title: 'GLD/Silver pool' })).toBe(confirmed);
  const unnamed = { ...schema, title: '0x2222…2222', display_fields: [field('0x12345678', '0x12345678 ?')] };
  expect(applyDelta(unnamed, { title: 'GLD', ...label('0x12345678', 'Balance') })).toBe(unnamed);
});

describe('parseDelta', () => {
  test('finds the JSON after reasoning and in a fence, and drops nulls and unknown keys', () => {
    const json = '{"title":null,"reads":{},"fields":[{"id":"A","label":" Amp ","format":"Usd","hidden":true}]}';
    expect(parseDelta(`<think>{maybe}</think>Here:\n\`\`\`json\n${json}\n\`\`\``)).toEqual(label('A', 'Amp'));
  });

  test.each([
    'I cannot help.',
    '{"title":"Cut',
    '{"title":7}',
    '{"fields":{"A":"Amp"}}',
    `{"title":"${'x'.repeat(999)}"}`,
  ])('rejects %.30s', (reply) => {
    expect(() => parseDelta(reply)).toThrow(expect.objectContaining({ code: 'model_bad_reply' }));
  });
});

test('no delta changes anything but labels, groups, widgets and the title', () => {
  const words = 'Amp Depth Frob Move Pool Yours More Fee Recipient GLD/Silver USDC 5 % 0x12 your'.split(' ');
  const phrase = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 2 }).map((list) => list.join(' '));
  const text = fc.oneof({ weight: 4, arbitrary: phrase }, fc.string({ unit: 'binary' }));
  const extras = Object.fromEntries(
    ['format', 'token', 'value', 'prominence', 'warnings', 'selector', 'meaning'].map((key) => [key, fc.jsonValue()]),
  );
  const forms = [...schema.action_forms, ...schema.query_forms];
  const id = fc.constantFrom(...schema.display_fields.map((each) => each.id));
  const signature = fc.constantFrom(...forms.map((each) => each.fn_signature));
  const params = fc.array(fc.record({ ...extras, path: fc.constantFrom('0', '1', '0.0', '9'), label: text }));
  const deltas = fc.record({
    ...extras,
    title: text,
    fields: fc.array(fc.record({ ...extras, id, label: text, group: text, sparkline: fc.boolean() })),
    forms: fc.array(fc.record({ ...extras, signature, label: text, params }), { maxLength: 4 }),
  });

  function fixedPartOf(original: ViewSchema): unknown {
    const copy = structuredClone(original);
    for (const each of copy.display_fields)
      Object.assign(each, {
        label: '',
        group: each.group === 'Yours',
        widget: each.widget.replace('Sparkline', 'FlashNumbers'),
      });
    for (const each of [...copy.action_forms, ...copy.query_forms]) {
      if (!('prominence' in each && each.prominence === 'primary')) each.label = '';
      for (const { param } of paramsOf(each)) param.label = '';
    }
    return { ...copy, title: '', generation_method: '', llm_schema_override: null };
  }

  let refinedCount = 0;
  const property = fc.property(deltas, (delta) => {
    const refined = applyDelta(schema, delta);
    refinedCount += Number(refined !== schema);
    expect(fixedPartOf(refined)).toEqual(fixedPartOf(sampleSchema()));
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
  expect(refinedCount).toBeGreaterThan(100);
}, 30_000);
