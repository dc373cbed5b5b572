import { fixed, placesFor } from '../../schema/decimal.ts';
import { type Answers, evaluate, type Value } from '../../schema/evaluate.ts';
import { formatResult, inHumanUnits, textOf } from '../../schema/format.ts';
import { isRatio } from '../../schema/ratio.ts';
import type { Figure, ViewSchema } from '../../schema/schema.ts';

export interface PrintedField {
  id: string;
  label: string;
  /** The contract's own integer or text. A derived figure is a decimal in its shown unit, and a missing one null. */
  raw: Raw | null;
  text: string;
  error?: string;
}

type Raw = string | boolean | Raw[];

const RAW_DIGITS = 18;

/** Every field and table cell of a view, as one list. */
export function printFields(schema: ViewSchema, answers: Answers, native: string): PrintedField[] {
  const cells = schema.tables.flatMap((table) =>
    table.rows.flatMap((row) =>
      row.cells.map((cell, index) => {
        const column = table.columns[index];
        return { ...cell, id: `${table.id}.${row.id}.${column?.id}`, label: `${row.label} · ${column?.label}` };
      }),
    ),
  );
  const fields = schema.display_fields;
  const ordered = [
    ...fields.filter((field) => field.prominence !== 'other'),
    ...cells,
    ...fields.filter((field) => field.prominence === 'other'),
  ];
  return ordered.map((figure) => {
    const result = evaluate(figure.value, answers);
    const text = textOf(formatResult(result, figure, { tokens: schema.tokens, native }));
    const { id, label } = figure;
    return result.ok
      ? { id, label, raw: rawOf(result.value, figure, schema), text }
      : { id, label, raw: null, text, error: result.reason };
  });
}

function rawOf(value: Value, figure: Figure, schema: ViewSchema): Raw {
  if (typeof value !== 'object') return value;
  if (!isRatio(value)) return value.map((entry) => rawOf(entry, figure, schema));
  if (figure.format === 'Token' || figure.format === 'Eth') return String(value.n / value.d);
  const human = inHumanUnits(value, figure, schema.tokens);
  if (human.d === 1n) return String(human.n);
  return fixed(human, placesFor(human, RAW_DIGITS))
    .replaceAll(',', '')
    .replace(/\.?0+$/, '');
}
