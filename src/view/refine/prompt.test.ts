import { expect, test } from 'vitest';
import { answerOf, field, form, ME, param, sampleSchema, sampleView } from '../../../test/refining.ts';
import { promptFor } from './prompt.ts';

test('holds signatures, fields and public values', () => {
  const { fields, forms } = JSON.parse(promptFor(sampleView()).prompt);
  expect(fields).toContainEqual(
    expect.objectContaining({ id: 'A', sample: '2,000', may: ['label', 'group', 'sparkline'] }),
  );
  expect(forms[0]).toMatchObject({ signature: 'join(uint256,uint256)', may: [], params: [{ path: '0' }] });
});

test('holds neither the account nor a value that was read as it', () => {
  const view = sampleView();
  view.snapshot.answers.rho = answerOf(`Made by ${ME}`);
  view.snapshot.answers.supplied = answerOf(BigInt(ME));
  const { prompt } = promptFor(view);
  const sampled = JSON.parse(prompt).fields.filter((each: object) => 'sample' in each);
  expect(sampled.map(({ id }: { id: string }) => id)).toEqual(['A']);
  expect(prompt).not.toMatch(/0x1111|abcdef/i);
});

test('holds a value that may depend on the caller when it was read as nobody', () => {
  const view = sampleView();
  view.snapshot.account = undefined;
  expect(JSON.parse(promptFor(view).prompt).fields).toContainEqual(
    expect.objectContaining({ id: 'pending', sample: '333' }),
  );
});

test('is bounded for 2,000 functions, and the shown fields and tabs come first', () => {
  const schema = sampleSchema();
  schema.display_fields.unshift(field('x'.repeat(50_000), 'Huge'));
  for (let index = 0; index < 1_000; index++) {
    schema.display_fields.unshift(field(`value${index}`, `Value ${index}`, { prominence: 'other' }));
    schema.action_forms.unshift({ ...form(`write${index}`, [param('amt')]), prominence: 'other' });
  }
  const { system, prompt } = promptFor(sampleView(schema));
  expect(system.length + prompt.length).toBeLessThan(17_000);
  expect(JSON.parse(prompt).fields[0].id).toBe('price');
  expect(JSON.parse(prompt).forms[0].signature).toBe('join(uint256,uint256)');
});
