import JSON5 from 'json5';
import { type Found, findAbis, isItem, parseJson } from './containers.ts';
import { blank, lineAt, matchBrackets, unreadable } from './source.ts';

const PYTHON_WORDS: Record<string, string> = { True: 'true', False: 'false', None: 'null' };
const ABI_WORDS = /\b(?:inputs|stateMutability)["']?\s*:|["'`](?:function|event|error)\b/;

/** The ABIs written as plain data in a script, or in JSON that has comments, trailing commas or prose around it. */
export function readLiterals(source: string, masked: string): Found[] {
  const ends = matchBrackets(masked);
  const data = asJson5(source, masked);
  const found: Found[] = [];
  const looseItems: unknown[] = [];
  let firstFault: Error | undefined;

  const openers = /[[{]|(["']) *\1/g;
  for (let match = openers.exec(masked); match; match = openers.exec(masked)) {
    const start = match.index;
    const end = (ends.get(start) ?? openers.lastIndex - 1) + 1;
    const literal = data.slice(start, end);
    if (!ABI_WORDS.test(literal.replaceAll('\\', ''))) {
      openers.lastIndex = end;
      continue;
    }
    const { value, faultLine } = parseLiteral(literal);
    if (faultLine === undefined) {
      if (isItem(value)) looseItems.push(value);
      else for (const abi of findAbis(value, nameBefore(source, start))) found.push(abi);
      openers.lastIndex = end;
      continue;
    }
    firstFault ??= notPlainData(source, start, faultLine);
    // A block of code may still have an ABI inside. A list that cannot be read whole would give only part of one.
    if (match[0] === '[' || looseItems.length || /^\{\s*["']?(?:type|inputs)\b/.test(literal)) {
      throw notPlainData(source, start, faultLine);
    }
  }
  if (looseItems.length) found.push({ path: [], items: looseItems });
  if (!found.length && firstFault) throw firstFault;
  return found;
}

/** Respells what TypeScript and Python write differently from JSON5, with every offset kept. */
function asJson5(source: string, masked: string): string {
  let copied = 0;
  const parts: string[] = [];
  for (const { 0: word, index } of masked.matchAll(/\bas const\b|\b(?:True|False|None)\b|`[^`$"\n]*`/g)) {
    const template = word.startsWith('`') ? `"${word.slice(1, -1)}"` : undefined;
    parts.push(source.slice(copied, index), template ?? PYTHON_WORDS[word] ?? blank(word));
    copied = index + word.length;
  }
  return parts.join('') + source.slice(copied);
}

function parseLiteral(literal: string): { value?: unknown; faultLine?: number } {
  try {
    return { value: parseJson(literal) ?? JSON5.parse(literal) };
  } catch (error) {
    return { faultLine: (error as { lineNumber?: number }).lineNumber ?? 1 };
  }
}

/** The variable or key that a literal is assigned to, past a type annotation or a call such as `parseAbi(`. */
function nameBefore(source: string, start: number): string | undefined {
  const before = source.slice(Math.max(0, start - 160), start);
  return /([\w$]+)["']?\s*(?:(?::[^=\n]+)?=|:)\s*(?:(?:new )?[\w$.]+\(\s*)?`?$/.exec(before)?.[1];
}

function notPlainData(source: string, start: number, faultLine: number): Error {
  const line = lineAt(source, start) + faultLine - 1;
  return unreadable(
    `Line ${line} has a syntax error or code. Code is never run: paste the ABI itself, written in full.`,
  );
}
