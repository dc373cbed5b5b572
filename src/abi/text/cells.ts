import { excerpt } from '../excerpt.ts';
import { invalid } from './leaf.ts';

export type Separator = 'line' | 'tab' | 'comma';
/** Cells keep their surrounding spaces, quotes and brackets. A text that is one cell has no separator. */
export type Cells = { cells: string[]; separator?: Separator };

const CLOSERS: Record<string, string> = { '[': ']', '(': ')', '{': '}' };
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };

/** The inside of a trimmed text that one pair of the given brackets encloses whole, unlike `[1],[2]`. */
export function unwrap(text: string, openers: string): string | undefined {
  if (!text || !openers.includes(text.charAt(0))) return undefined;
  return endOfGroup(text, 0) === text.length - 1 ? text.slice(1, -1).trim() : undefined;
}

/**
 * Splits a trimmed text once, outside quotes and brackets: by lines if it has any, else by tabs, else by commas.
 * Line breaks and tabs next to a comma are only layout.
 */
export function splitCells(text: string, only?: Separator): Cells {
  const cuts: Record<Separator, number[]> = { line: [], tab: [], comma: [] };
  let gap: number[] = [];
  let previous = '';
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === '\n' || char === '\t' || (char === '\r' && text[at + 1] !== '\n')) gap.push(at);
    if (/\s/.test(char)) continue;
    if (char === ',') cuts.comma.push(at);
    else if (previous !== ',') for (const cut of gap) cuts[text[cut] === '\t' ? 'tab' : 'line'].push(cut);
    if (gap.length) gap = [];
    if (opensQuote(text, at)) at = endOfQuote(text, at);
    else if (CLOSERS[char]) at = endOfGroup(text, at);
    else if (')]}'.includes(char)) throw unbalanced(char);
    previous = char;
  }
  const separator = only ?? (['line', 'tab', 'comma'] as const).find((kind) => cuts[kind].length);
  const ends = [...(separator ? cuts[separator] : []), text.length];
  const cells = ends.map((end, index) => text.slice((ends[index - 1] ?? -1) + 1, end));
  // An empty text has no cells, and a trailing comma adds none.
  if (cells.at(-1) === '') cells.pop();
  return { cells, separator };
}

/** The content of a quoted cell, with JSON's escapes and a spreadsheet's doubled quotes. Undefined if not quoted. */
export function unquote(cell: string): string | undefined {
  if (!opensQuote(cell, 0)) return undefined;
  if (endOfQuote(cell, 0) < cell.length - 1) throw invalid(`${excerpt(cell)} goes on after its closing quote.`);
  return cell.slice(1, -1).replace(/\\(u[\da-fA-F]{4}|.)|""|''/gs, (match, code: string | undefined) => {
    if (code === undefined) return match[0] === cell[0] ? match.charAt(0) : match;
    if (code.length > 1) return String.fromCharCode(Number.parseInt(code.slice(1), 16));
    const char = `"'\\/`.includes(code) ? code : ESCAPES[code];
    if (!char) throw invalid(`${excerpt(cell)} has an unknown escape. Inside quotes, type a backslash twice.`);
    return char;
  });
}

/** A quote counts only where a value can start, so the one in `it's` is a letter. */
function opensQuote(text: string, at: number): boolean {
  if (text[at] !== '"' && text[at] !== "'") return false;
  let before = at - 1;
  while (/[^\S\t\r\n]/.test(text.charAt(before))) before--;
  return before < 0 || ',:[({\t\r\n'.includes(text.charAt(before));
}

function endOfQuote(text: string, start: number): number {
  const quote = text[start];
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '\\' || (text[at] === quote && text[at + 1] === quote)) at++;
    else if (text[at] === quote) return at;
  }
  throw invalid(`The quote at ${excerpt(text.slice(start))} is never closed.`);
}

function endOfGroup(text: string, start: number): number {
  const expected: string[] = [];
  for (let at = start; at < text.length; at++) {
    const char = text.charAt(at);
    const closer = CLOSERS[char];
    if (closer) expected.push(closer);
    else if (opensQuote(text, at)) at = endOfQuote(text, at);
    else if (')]}'.includes(char)) {
      if (char !== expected.pop()) throw unbalanced(char);
      if (!expected.length) return at;
    }
  }
  throw unbalanced(text.charAt(start));
}

function unbalanced(bracket: string): Error {
  return invalid(`A "${bracket}" has no matching bracket. If it is part of a text, put that text in quotes.`);
}
