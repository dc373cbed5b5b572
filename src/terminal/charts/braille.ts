export interface Point {
  x: number;
  y: number;
}

/** The bit of each dot in a cell, by column and then from the top. */
const DOTS = [
  [0x01, 0x02, 0x04, 0x40],
  [0x08, 0x10, 0x20, 0x80],
] as const;

export interface Plot {
  /** Dot masks, row by row. Zero is an empty cell. */
  masks: Uint8Array;
  /** The line's height in each column of dots, counted from the top. */
  levels: number[];
}

/** A line through points that are in order of x, stretched to fill the cells. A flat line runs through the middle. */
export function plot(points: readonly Point[], columns: number, rows: number): Plot {
  const masks = new Uint8Array(Math.max(0, columns * rows));
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || columns < 1 || rows < 1) return { masks, levels: [] };
  const ys = points.map((point) => point.y);
  const [low, high] = [Math.min(...ys), Math.max(...ys)];
  let next = 0;
  const levels = Array.from({ length: columns * 2 }, (_, dot) => {
    const x = first.x + ((last.x - first.x) * dot) / (columns * 2 - 1);
    while (next < points.length - 1 && (points[next] as Point).x <= x) next++;
    const [a, b] = [points[Math.max(0, next - 1)] as Point, points[next] as Point];
    const y = b.x === a.x ? b.y : a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x);
    const depth = high === low ? 0.5 : Math.max(0, Math.min(1, (high - y) / (high - low)));
    return Math.round(depth * (rows * 4 - 1));
  });
  for (const [dot, level] of levels.entries()) {
    // A steep stretch is joined up, half from each side.
    const reach = [levels[dot - 1], levels[dot + 1]].map((other = level) => level + Math.trunc((other - level) / 2));
    for (let y = Math.min(level, ...reach); y <= Math.max(level, ...reach); y++) {
      const cell = (y >> 2) * columns + (dot >> 1);
      masks[cell] = (masks[cell] as number) | (DOTS[dot & 1]?.[y & 3] as number);
    }
  }
  return { masks, levels };
}

export function braille(mask: number): string {
  return mask === 0 ? ' ' : String.fromCharCode(0x2800 + mask);
}
