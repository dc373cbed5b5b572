import type { AbiParameter } from 'viem';
import type { Draft } from '../draft.ts';
import { excerpt } from '../excerpt.ts';
import { listOf, membersOf } from '../signature.ts';
import { type Cells, type Separator, splitCells, unquote, unwrap } from './cells.ts';
import { invalid } from './leaf.ts';
import { childCount, childParam, isComposite, mapChildren } from './shape.ts';

/** Takes a list or tuple apart by its type. Brackets around the whole text always belong to the value itself. */
export function splitComposite(param: AbiParameter, pasted: string): Draft[] {
  const text = pasted.trim();
  const fields = param.type === 'tuple' ? unwrap(text, '{') : undefined;
  if (fields !== undefined) return mapChildren(param, orderFields(param, fields), readCell);

  const inside = unwrap(text, '[(');
  const split = splitCells(inside ?? text);
  if (listOf(param.type) && isComposite(childParam(param, 0))) {
    return mapChildren(param, rowsOf(childParam(param, 0), inside ?? text, split), splitComposite);
  }
  if (split.separator === 'comma') {
    refuseGroupedNumber(param, split.cells, inside !== undefined);
    if (param.type === 'string[]' && inside === undefined) refuseBareStrings(text, split.cells);
  }
  return mapChildren(param, split.cells, (child, cell) => readCell(child, cell, split.separator));
}

/** The rows of a list of lists or tuples: one per line, or each in its own brackets. */
function rowsOf(row: AbiParameter, text: string, { cells, separator }: Cells): string[] {
  const isFixed = childCount(row) !== undefined;
  if (separator === 'line') {
    const rows = cells.filter((cell) => cell.trim());
    if (isFixed || rows.length === cells.length) return rows;
    throw invalid('A line is blank. Remove it, or type [] for an empty row.');
  }
  if (cells.every((cell) => unwrap(cell.trim(), '[({') !== undefined)) return cells;
  if (isFixed) return [text];
  throw invalid('It is unclear where each row ends. Put each in brackets, as in [[1, 2], [3]].');
}

function readCell(param: AbiParameter, cell: string, separator?: Separator): Draft {
  const bare = cell.trim();
  const quoted = unquote(bare);
  if (isComposite(param)) {
    const text = quoted?.trim() ?? bare;
    if (unwrap(text, '[({') !== undefined) return splitComposite(param, text);
    throw invalid(`${excerpt(text)} needs its own brackets, since it stands for a list or tuple inside another.`);
  }
  if (quoted !== undefined) return quoted;
  // Between tabs the text is a spreadsheet's cell, which may be empty or hold a comma.
  const isSheetCell = separator === 'tab';
  if (!bare && !isSheetCell) throw invalid('This value is missing. Type "" if it is meant to be empty.');
  if (/^[[({]/.test(bare) || (!isSheetCell && /[,\t]/.test(bare))) {
    throw invalid(`${excerpt(bare)} looks like several values where one is expected. If it is one, put it in quotes.`);
  }
  if (param.type === 'string' && /^[“”„‘’`]|"/.test(bare)) {
    throw invalid(`${excerpt(bare)} has stray or curly quotes. Put the whole text in straight double quotes.`);
  }
  return bare;
}

/** The values of `to: …, amount: …` in the order of the tuple's members. */
function orderFields(param: AbiParameter, text: string): string[] {
  const names = (membersOf(param) ?? []).map((member) => member.name ?? '');
  const known = new Set(names);
  if (known.has('') || known.size < names.length) {
    throw invalid('These members do not each have a name of their own. Give the values in order, as in (1, 2).');
  }
  const fields = new Map<string, string>();
  for (const cell of splitCells(text, 'comma').cells) {
    const [, , name, value = ''] = /^(["']?)([\w$]+)\1\s*:(.*)$/s.exec(cell.trim()) ?? [];
    if (!name) throw invalid(`${excerpt(cell.trim())} is not of the form name: value.`);
    if (!known.has(name)) throw invalid(`There is no member ${excerpt(name)}. The members are ${names.join(', ')}.`);
    if (fields.has(name)) throw invalid(`The member ${name} is given twice.`);
    fields.set(name, value);
  }
  return names.map((name) => {
    const value = fields.get(name);
    if (value === undefined) throw invalid(`The member ${name} is missing.`);
    return value;
  });
}

/**
 * `1,500` may be one number or two. It is taken as two only where something else says so: a set count, or brackets
 * around a list with no space after any comma. Nobody writes the second of two numbers as `000`.
 */
function refuseGroupedNumber(param: AbiParameter, cells: readonly string[], bracketed: boolean): void {
  const count = childCount(param);
  if (count !== undefined && count !== cells.length) return;
  const isInteger = (index: number): boolean => /^u?int\d+$/.test(childParam(param, index).type);
  // Only cells that stand for integers can join into a number.
  const text = cells.map((cell, index) => (isInteger(index) ? cell : ' ')).join(',');
  for (const run of text.split(/\s+/)) {
    const joined = run.replace(/^,|,$/g, '');
    const isSettled = count !== undefined || (bracketed && joined === text);
    const isGrouped = /^-?[1-9]\d{0,2}(?:(?:,\d{3}){1,25}|(?:,\d\d){1,37},\d{3})(?:\.\d+)?$/.test(joined);
    if (!/\d,0\d/.test(joined) && (isSettled || !isGrouped)) continue;
    const [one, several] = [joined.replaceAll(',', ''), joined.replaceAll(',', ', ')].map(excerpt);
    throw invalid(`${excerpt(joined)} is ambiguous. Type ${one} for one number, or ${several} for several.`);
  }
}

/** With neither brackets nor quotes, nothing tells a list of words from one sentence that has a comma. */
function refuseBareStrings(text: string, cells: readonly string[]): void {
  if (cells.every((cell) => unquote(cell.trim()) !== undefined)) return;
  throw invalid(
    `${excerpt(text)} is ambiguous: a comma may be part of the text. Type ["a", "b"] for two texts, or ["a, b"] for one.`,
  );
}
