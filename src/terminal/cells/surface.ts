import type { Color } from '../theme.ts';
import { type CellBuffer, intersect, type Rect } from './buffer.ts';
import { glyphsOf, TAIL } from './glyphs.ts';

/** What one painting of the screen knows. */
export interface Frame {
  buffer: CellBuffer;
  /** Milliseconds, on a steady clock. */
  now: number;
  /** Reduced motion: nothing flashes or fades. */
  isCalm: boolean;
  /** Asks for another painting. Without it the screen rests until something changes. */
  repaintIn(ms: number): void;
}

/** A node's own area. Coordinates start at its corner, and nothing lands outside it. */
export class Surface {
  readonly frame: Frame;
  readonly width: number;
  readonly height: number;
  readonly isFocused: boolean;
  private readonly rect: Rect;
  private readonly clip: Rect;

  constructor(frame: Frame, rect: Rect, clip: Rect, isFocused = false) {
    this.frame = frame;
    this.width = rect.width;
    this.height = rect.height;
    this.isFocused = isFocused;
    this.rect = rect;
    this.clip = intersect(rect, clip);
  }

  /** Returns the column after the text. */
  text(x: number, y: number, text: string, ink: Color, ground?: Color): number {
    const glyphs = glyphsOf(text);
    const { clip } = this;
    const [start, top] = [this.rect.x + x, this.rect.y + y];
    const [from, to] = [Math.max(0, clip.x - start), Math.min(glyphs.length, clip.x + clip.width - start)];
    if (top < clip.y || top >= clip.y + clip.height) return x + glyphs.length;
    for (let index = from; index < to; index++) {
      const glyph = glyphs[index] as string;
      const isHalved = glyph === TAIL ? index === from : index === to - 1 && glyphs[to] === TAIL;
      this.frame.buffer.put(start + index, top, isHalved ? ' ' : glyph, ink, ground);
    }
    return x + glyphs.length;
  }

  clear(ground: Color): void {
    for (let y = 0; y < this.height; y++) this.text(0, y, ' '.repeat(this.width), ground, ground);
  }

  /** Recolours what is already painted. */
  tint(ink: (color: Color) => Color, ground: (color: Color) => Color): void {
    const { inks, grounds, columns } = this.frame.buffer;
    const { x, y, width, height } = this.clip;
    for (let top = y; top < y + height; top++) {
      for (let index = top * columns + x; index < top * columns + x + width; index++) {
        inks[index] = ink(inks[index] as number);
        grounds[index] = ground(grounds[index] as number);
      }
    }
  }
}
