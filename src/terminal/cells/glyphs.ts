import { eastAsianWidth } from 'get-east-asian-width';
import type { Color } from '../theme.ts';

export interface Styled {
  text: string;
  color?: Color;
  background?: Color;
}

export type Span = string | Styled;

/** The right half of a wide glyph. */
export const TAIL = '';

/** ASCII and the glyphs that Sanctum itself draws with: all harmless, and one cell wide. */
const PLAIN = /^[ -~·×—›…←→↑↓−∙⌈⌋⌫─-◯✓✗⠀-⣿]*$/;
/** Controls, bidirectional and other format characters, marks that stack on a neighbour, and blanks in disguise. */
const UNSAFE = /[\p{C}\p{M}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** Outside text as text and nothing more. Whatever could command a terminal or reorder a line becomes visible. */
export function neutralise(text: string): string {
  if (PLAIN.test(text)) return text;
  return text.normalize('NFC').replace(UNSAFE, (char) => (char === '\n' ? '↵' : char === '\t' ? '→' : '�'));
}

/** One entry for each cell. This is the only way from text to the screen. */
export function glyphsOf(text: string): string[] {
  if (PLAIN.test(text)) return text.split('');
  return [...neutralise(text)].flatMap((glyph) =>
    eastAsianWidth(glyph.codePointAt(0) ?? 0) === 2 ? [glyph, TAIL] : glyph,
  );
}

export function widthOf(text: string): number {
  return PLAIN.test(text) ? text.length : glyphsOf(text).length;
}

export function spanText(span: Span): string {
  return typeof span === 'string' ? span : span.text;
}

/** Cuts text to a width. The cut always shows, so that part of a number cannot pass for the whole. */
export function truncate(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  if (width < 1) return '';
  const glyphs = glyphsOf(text);
  return `${glyphs.slice(0, glyphs[width - 1] === TAIL ? width - 2 : width - 1).join('')}…`;
}

export function pad(text: string, width: number, align: 'left' | 'right' = 'left'): string {
  const cut = truncate(text, width);
  const blank = ' '.repeat(Math.max(0, width - widthOf(cut)));
  return align === 'left' ? cut + blank : blank + cut;
}

/** Where each line starts and ends. Lines break at spaces, and inside a word only when it is longer than a line. */
export function breakLines(glyphs: readonly string[], width: number): [start: number, end: number][] {
  const lines: [number, number][] = [];
  let start = 0;
  while (width > 1 && glyphs.length - start > width) {
    const limit = start + width;
    let space = limit;
    while (space > start && glyphs[space] !== ' ') space--;
    const end = space > start ? space : glyphs[limit] === TAIL ? limit - 1 : limit;
    lines.push([start, end]);
    start = space > start ? end + 1 : end;
  }
  if (start < glyphs.length || lines.length === 0) lines.push([start, glyphs.length]);
  return lines;
}

/** A heading in the manner of fullwidth letters, which no bundled font has. */
export function spaced(text: string): string {
  return [...text].join(' ');
}
