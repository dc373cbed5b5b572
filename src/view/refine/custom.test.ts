import { expect, test } from 'vitest';
import { sampleSchema } from '../../../test/refining.ts';
import { applyDelta } from './apply.ts';
import { applyCustom, type Custom, editField, isEmptyCustom, moveField } from './custom.ts';

const schema = sampleSchema();
const idsOf = (custom: Custom): string[] => applyCustom(schema, custom).display_fields.map(({ id }) => id);
const find = (custom: Custom, id: string): unknown =>
  applyCustom(schema, custom).display_fields.find((field) => field.id === id);

test('outranks the model, and leaves the rest of its delta', () => {
  const refined = applyDelta(schema, {
    title: 'GLD/Silver pool',
    fields: [{ id: 'A', label: 'Amp', group: 'Tuning' }],
  });
  const mine = applyCustom(refined, { title: 'Metals', fields: [{ id: 'A', label: 'Steepness' }] });
  expect(mine.title).toBe('Metals');
  expect(mine.display_fields[1]).toMatchObject({ label: 'Steepness', group: 'Tuning' });
});

test('hides a field, but only folds one that reviews show', () => {
  const custom = { fields: ['fee', 'health'].map((id) => ({ id, hidden: true })) };
  expect(find(custom, 'fee')).toBeUndefined();
  expect(find(custom, 'health')).toMatchObject({ in_review: true, prominence: 'other' });
  expect(applyCustom(schema, custom).reads).toBe(schema.reads);
});

test('a move to a group unfolds a field, and a move to More folds it', () => {
  const custom = editField(editField({}, { id: 'pending', group: 'Price' }), { id: 'A', group: 'More' });
  expect(idsOf(custom).slice(0, 3)).toEqual(['price', 'pending', 'fee']);
  expect(find(custom, 'pending')).toMatchObject({ group: 'Price', prominence: 'primary' });
  expect(find(custom, 'A')).toMatchObject({ prominence: 'other' });
});

test('a field moves within its group, and at the edge takes the group along', () => {
  expect(idsOf(moveField(schema, {}, 'A', 1)).slice(0, 3)).toEqual(['price', 'fee', 'A']);
  expect(idsOf(moveField(schema, {}, 'stake', -1)).slice(0, 4)).toEqual(['price', 'stake', 'health', 'A']);
  expect(idsOf(moveField(schema, {}, 'price', 1)).slice(5, 8)).toEqual(['owner', 'price', 'stake']);
  expect(moveField(schema, {}, 'price', -1)).toEqual({});
  expect(moveField(schema, {}, 'earned', -1)).toEqual({});
});

test('ids that are gone are ignored, and survive further edits', () => {
  const old = { fields: [{ id: 'gone', label: 'Old' }], order: ['gone'] };
  expect(applyCustom(schema, old)).toEqual(schema);
  const edited = moveField(schema, editField(old, { id: 'A', hidden: true }), 'A', 1);
  expect(edited.fields).toContainEqual(old.fields[0]);
  expect(edited.order).toContain('gone');
});

test('undoing every edit leaves nothing to store', () => {
  const edited = editField(editField({}, { id: 'A', label: 'Amp' }), { id: 'A', hidden: true });
  expect(edited.fields).toEqual([{ id: 'A', label: 'Amp', hidden: true }]);
  const undone = editField(edited, { id: 'A', label: '', hidden: false });
  expect(isEmptyCustom(undone)).toBe(true);
  expect(applyCustom(schema, undone)).toBe(schema);
});
