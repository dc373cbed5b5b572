import { expect } from 'vitest';
import { schemaShape } from '../src/schema/validate.ts';
import { printFields } from '../src/view/live/figures.ts';
import type { OpenedView } from '../src/view/open.ts';

/** Every figure of a view as its text, by id. A view that would not survive the cache fails the test. */
export function shown({ schema, snapshot }: OpenedView): Record<string, string> {
  const stored = JSON.parse(JSON.stringify(schema));
  expect(schemaShape.parse(stored)).toEqual(stored);
  expect(Object.keys(schema.reads).filter((id) => !snapshot.answers[id])).toEqual([]);
  const fields = printFields(schema, snapshot.answers, 'ETH');
  expect(new Set(fields.map(({ id }) => id)).size).toBe(fields.length);
  return Object.fromEntries(fields.map(({ id, text }) => [id, text]));
}

export function tabsOf({ schema }: Pick<OpenedView, 'schema'>): string[] {
  return schema.action_forms.filter((form) => form.prominence === 'primary').map((form) => form.label);
}

export function numberIn(text: string | undefined): number {
  return Number.parseFloat(text?.replace(/[$,]/g, '') ?? '');
}
