import type { Address } from 'viem';
import type { DataTable, Expr, Feed, Figure, Unit } from '../../../schema/schema.ts';
import type { FieldInput, SchemaDraft } from '../../generate/draft.ts';
import { dollars, eventValue, PRICED_BY_AAVE } from '../parts.ts';

export const PERCENT: Unit = { format: 'Percent' };
export const RAW: Unit = { format: 'Raw' };
export const DATE: Unit = { format: 'Date' };
export const TEXT: Unit = { format: 'Text' };
export const ADDRESS: Unit = { format: 'Address' };
export const NATIVE: Unit = { format: 'Eth' };
export const CHARTED: Partial<FieldInput> = { widget: 'Sparkline', prominence: 'headline' };

/** No field when the contract has no such figure, or its unit is not known. */
export function field(
  id: string,
  label: string,
  value: Expr | undefined,
  unit: Unit | undefined,
  rest?: Partial<FieldInput>,
): FieldInput | undefined {
  return value && unit && { id, label, value, ...unit, ...rest };
}

export function worth(
  draft: SchemaDraft,
  id: string,
  label: string,
  amount: Expr | undefined,
  token: Address | undefined,
): FieldInput | undefined {
  return field(id, label, amount && dollars(draft, amount, token), { format: 'Usd' }, { note: PRICED_BY_AAVE });
}

export function figure(value: Expr | undefined, unit: Unit): Figure | undefined {
  return value && { value, ...unit };
}

type Row = Omit<DataTable['rows'][number], 'cells'>;
type Column<Item> = DataTable['columns'][number] & { cell(item: Item): Figure | undefined };

/** A column is left out unless every row has it. */
export function addTable<Item extends Row>(
  draft: SchemaDraft,
  heading: Omit<DataTable, 'columns' | 'rows'>,
  items: readonly Item[],
  columns: Column<Item>[],
): void {
  const filled = columns
    .map(({ cell, ...column }) => ({ column, cells: items.flatMap((item) => cell(item) ?? []) }))
    .filter(({ cells }) => cells.length === items.length);
  if (items.length === 0 || filled.length === 0) return;
  draft.schema.tables.push({
    ...heading,
    columns: filled.map(({ column }) => column),
    rows: items.map(({ id, label, preset }, index) => ({
      ...{ id, label, preset },
      cells: filled.map(({ cells }) => cells[index] as Figure),
    })),
  });
}

/** Each column is a label, a figure or the position of one of the event's values, and a unit. */
export function addFeed(
  draft: SchemaDraft,
  title: string,
  event: RegExp,
  columns: [string, Expr | number, Unit][],
): void {
  const signature = draft.schema.events.find((candidate) => event.test(candidate.signature))?.signature;
  const figures = columns.map(([label, value, unit]): Feed['columns'][number] => ({
    label,
    value: typeof value === 'number' ? eventValue(value) : value,
    ...unit,
  }));
  if (signature) draft.schema.feed = { title, event: signature, columns: figures };
}

/** Gives one unit to getters that stay under More. */
export function setUnits(draft: SchemaDraft, names: string, unit: Unit, inputs = ''): void {
  for (const name of names.split(' ')) draft.query(`${name}(${inputs})`, [], unit);
}
