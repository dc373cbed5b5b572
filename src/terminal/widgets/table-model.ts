import { widthOf } from '../cells/glyphs.ts';
import type { Color } from '../theme.ts';

export interface Cell {
  text: string;
  /** Follows the text, lined up with the units of the other rows. */
  unit?: string;
  color?: Color;
  /** What it sorts by, when not its text. */
  order?: number;
  /** Draws a small gauge, from 0 to 1, before the text. */
  share?: number;
}

export interface Column<Row> {
  label: string;
  align?: 'left' | 'right';
  /** Takes the spare width, and is cut short before any other column is hidden. */
  isFlexible?: boolean;
  cell(row: Row): Cell;
}

export interface Filter<Row> {
  label: string;
  test(row: Row): boolean;
}

export interface Arrangement<Row> {
  sort?: { column: number; isDescending: boolean };
  filter?: Filter<Row>;
  search: string;
}

export const GAUGE_CELLS = 8;
const MIN_FLEXIBLE = 14;

/** The rows to show. Cells are worked out only for a search or a sort, so a long table costs nothing until then. */
export function arrange<Row>(
  rows: readonly Row[],
  columns: readonly Column<Row>[],
  { sort, filter, search }: Arrangement<Row>,
): readonly Row[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (row: Row): boolean => {
    const text = columns
      .map((column) => cellText(column.cell(row)))
      .join('\n')
      .toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const kept =
    filter || words.length > 0
      ? rows.filter((row) => (filter?.test(row) ?? true) && (words.length === 0 || matches(row)))
      : rows;
  const column = sort && columns[sort.column];
  if (!column) return kept;
  const keyed = kept.map((row) => ({ row, cell: column.cell(row) }));
  const isNumeric = keyed.some(({ cell }) => cell.order !== undefined);
  const direction = sort.isDescending ? -1 : 1;
  const byText = new Intl.Collator('en', { numeric: true }).compare;
  keyed.sort(({ cell: a }, { cell: b }) => {
    if (!isNumeric) return direction * byText(a.text, b.text);
    // What has no value goes last either way.
    if (a.order === undefined || b.order === undefined)
      return Number(a.order === undefined) - Number(b.order === undefined);
    return direction * (a.order - b.order);
  });
  return keyed.map(({ row }) => row);
}

export function cellText({ text, unit }: Cell): string {
  return unit ? `${text} ${unit}` : text;
}

export interface Fitted {
  /** Indexes of the columns that are shown. */
  shown: number[];
  widths: number[];
  gap: number;
}

/** Whole columns are hidden when there is no room, since a figure must not be cut. The first one always stays. */
export function fitColumns(
  natural: readonly number[],
  flexible: readonly boolean[],
  width: number,
  skipped: number,
): Fitted {
  const least = natural.map((size, index) => (flexible[index] ? Math.min(size, MIN_FLEXIBLE) : size));
  const shown: number[] = [];
  let used = -2;
  for (const index of natural.keys()) {
    if (index > 0 && index <= skipped) continue;
    if (shown.length > 0 && used + 2 + (least[index] as number) > width) break;
    shown.push(index);
    used += 2 + (least[index] as number);
  }
  let spare = width - used;
  const widths = shown.map((index) => {
    const extra = Math.min(spare, (natural[index] as number) - (least[index] as number));
    spare -= extra;
    return (least[index] as number) + extra;
  });
  return { shown, widths, gap: 2 + Math.min(6, Math.floor(spare / Math.max(1, shown.length - 1))) };
}

export function unitWidth(cells: readonly Cell[]): number {
  return Math.max(0, ...cells.map((cell) => (cell.unit ? widthOf(cell.unit) + 1 : 0)));
}
