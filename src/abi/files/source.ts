import { SanctumError } from '../../base/error.ts';
import { overLimit } from '../normalize.ts';

/** Room for a type at its own nesting limit inside a wrapper, and far short of what overflows a parser's stack. */
const MAX_BRACKET_DEPTH = 100;

export function unreadable(message: string): SanctumError {
  return new SanctumError('invalid_abi', message);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/**
 * JavaScript or Solidity with its comments and the insides of its strings blanked, and every offset kept. Whatever is
 * left is code, so plain patterns can search it.
 */
export function maskSource(source: string): string {
  const parts: string[] = [];
  const openers = /\/\/|\/\*|["']/g;
  let copied = 0;
  for (let match = openers.exec(source); match; match = openers.exec(source)) {
    const isComment = match[0].startsWith('/');
    const start = isComment ? match.index : match.index + 1;
    const end = isComment ? endOfComment(source, match[0], start) : endOfString(source, match[0], start);
    parts.push(source.slice(copied, start), blank(source.slice(start, end)));
    copied = end;
    openers.lastIndex = isComment ? end : end + 1;
  }
  return parts.join('') + source.slice(copied);
}

export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}

function endOfComment(source: string, opener: string, start: number): number {
  const end = source.indexOf(opener === '//' ? '\n' : '*/', start + 2);
  if (end < 0) return source.length;
  return opener === '//' ? end : end + 2;
}

/** A string ends with its line at the latest, so the apostrophe in a title does no harm. */
function endOfString(source: string, quote: string, start: number): number {
  let at = start;
  while (at < source.length && source[at] !== quote && source[at] !== '\n') at += source[at] === '\\' ? 2 : 1;
  return Math.min(at, source.length);
}

/** Where each bracket of a masked text closes, by where it opens. Refuses a text that is cut off or nests too deeply. */
export function matchBrackets(masked: string, maxDepth = MAX_BRACKET_DEPTH): Map<number, number> {
  const ends = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: bracket, index } of masked.matchAll(/[[\]{}()]/g)) {
    if ('[{('.includes(bracket)) {
      if (open.push(index) > maxDepth) throw overLimit(`${maxDepth} levels of brackets`);
      continue;
    }
    const start = open.pop();
    if (start === undefined || !['[]', '{}', '()'].includes(masked[start] + bracket)) {
      throw unreadable(`Line ${lineAt(masked, index)}: this "${bracket}" has no match. Is part of the text missing?`);
    }
    ends.set(start, index);
  }
  const [first] = open;
  if (first === undefined) return ends;
  throw unreadable(`Line ${lineAt(masked, first)}: this "${masked[first]}" is never closed. Is the text cut off?`);
}
