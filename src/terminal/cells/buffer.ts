import { type Color, GROUND, INK } from '../theme.ts';
import { TAIL } from './glyphs.ts';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Latin, punctuation, box drawing and braille: every terminal gives these one cell. */
const SURELY_NARROW = /^[ -˿‐-⌙─-◯✓✗⠀-⣿]$/;

export class CellBuffer {
  readonly columns: number;
  readonly rows: number;
  readonly glyphs: string[];
  readonly inks: Uint32Array;
  readonly grounds: Uint32Array;

  constructor(columns: number, rows: number) {
    this.columns = columns;
    this.rows = rows;
    this.glyphs = new Array(columns * rows).fill(' ');
    this.inks = new Uint32Array(columns * rows).fill(INK.text);
    this.grounds = new Uint32Array(columns * rows).fill(GROUND.void);
  }

  /** Writing over half of a wide glyph blanks its other half. */
  put(x: number, y: number, glyph: string, ink: Color, ground?: Color): void {
    const index = y * this.columns + x;
    if (glyph !== TAIL && this.glyphs[index] === TAIL) this.glyphs[index - 1] = ' ';
    if (this.glyphs[index + 1] === TAIL) this.glyphs[index + 1] = ' ';
    this.glyphs[index] = glyph;
    this.inks[index] = ink;
    if (ground !== undefined) this.grounds[index] = ground;
  }

  lines(): string[] {
    return Array.from({ length: this.rows }, (_, y) =>
      this.glyphs
        .slice(y * this.columns, (y + 1) * this.columns)
        .join('')
        .trimEnd(),
    );
  }

  /** The escape sequences that turn a screen showing `previous` into this one. */
  diff(previous: CellBuffer | undefined): string {
    const before = previous?.columns === this.columns && previous.rows === this.rows ? previous : undefined;
    const { glyphs, inks, grounds, columns } = this;
    let output = '';
    let cursor = -1;
    let ink = -1;
    let ground = -1;
    for (let index = 0; index < glyphs.length; index++) {
      const glyph = glyphs[index] as string;
      const isBlank = glyph === ' ';
      const isSame =
        before?.glyphs[index] === glyph &&
        before.grounds[index] === grounds[index] &&
        (isBlank || before.inks[index] === inks[index]);
      if (isSame || glyph === TAIL) continue;
      const position = `\x1b[${Math.floor(index / columns) + 1};${(index % columns) + 1}H`;
      if (cursor !== index || index % columns === 0) output += position;
      if (ground !== grounds[index]) {
        ground = grounds[index] as number;
        output += colorCode(48, ground);
      }
      if (!isBlank && ink !== inks[index]) {
        ink = inks[index] as number;
        output += colorCode(38, ink);
      }
      // Terminals disagree on the width of rarer glyphs, so both cells are cleared and the cursor is placed afresh.
      if (glyphs[index + 1] === TAIL) output += `  ${position}`;
      output += glyph;
      cursor = isBlank || SURELY_NARROW.test(glyph) ? index + 1 : -1;
    }
    return output;
  }
}

export function intersect(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

export function contains(rect: Rect, x: number, y: number): boolean {
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

function colorCode(layer: 38 | 48, color: Color): string {
  return `\x1b[${layer};2;${color >> 16};${(color >> 8) & 0xff};${color & 0xff}m`;
}
