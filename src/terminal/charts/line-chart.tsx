import type { ReactElement } from 'react';
import { pad, widthOf } from '../cells/glyphs.ts';
import type { Surface } from '../cells/surface.ts';
import { Box, type BoxProps } from '../primitives.tsx';
import { GROUND, INK, mix, TRIM } from '../theme.ts';
import { braille, type Point, plot } from './braille.ts';

export interface LabelledPoint extends Point {
  /** The exact figure. The axis shows those of the highest and lowest points, never a rounded float. */
  text: string;
}

export interface ChartProps extends Pick<BoxProps, 'grow' | 'width' | 'height'> {
  label: string;
  points: readonly LabelledPoint[];
  /** Under the left end, such as "-5m". */
  since?: string;
}

/** One row of braille, with rising stretches green. */
export function Sparkline({ points, ...box }: ChartProps): ReactElement {
  const draw = (surface: Surface): void => {
    const { masks, levels } = plot(points.length > 1 ? points : [], surface.width, 1);
    for (const [x, mask] of masks.entries()) {
      const rise = (levels[2 * x - 1] ?? levels[0] ?? 0) - (levels[2 * x + 1] ?? 0);
      surface.text(x, 0, braille(mask), rise > 0 ? INK.success : rise < 0 ? INK.rose : INK.text);
    }
  };
  return <Box {...box} role="img" content={{ draw }} />;
}

export function LineChart({ points, since = '', label, ...box }: ChartProps): ReactElement {
  const sorted = points.toSorted((a, b) => a.y - b.y);
  const [low = '', high = ''] = [sorted[0]?.text, sorted.at(-1)?.text];
  // A difference too small to show in the figure is not drawn as a slope.
  const line = low === high ? points.map(({ x }) => ({ x, y: 0 })) : points;

  const draw = (surface: Surface): void => {
    const axis = Math.max(widthOf(low), widthOf(high)) + 1;
    const [columns, rows] = [surface.width - axis - 1, surface.height - 1];
    if (points.length < 2 || columns < 2 || rows < 1)
      return void surface.text(0, surface.height >> 1, 'The chart fills in as blocks arrive.', INK.text);
    const { masks, levels } = plot(line, columns, rows);
    for (let y = 0; y < rows; y++) {
      const tick = low === high ? (y === rows >> 1 ? low : '') : y === 0 ? high : y === rows - 1 ? low : '';
      surface.text(surface.text(0, y, `${pad(tick, axis - 1, 'right')} `, INK.text), y, tick ? '┤' : '│', TRIM.border);
      const glow = mix(GROUND.void, INK.rose, 0.02 + 0.1 * (1 - y / rows));
      for (let x = 0; x < columns; x++) {
        const isUnder = y * 4 + 1 >= Math.max(levels[2 * x] ?? 0, levels[2 * x + 1] ?? 0);
        surface.text(axis + 1 + x, y, braille(masks[y * columns + x] ?? 0), INK.bright, isUnder ? glow : undefined);
      }
    }
    surface.text(axis + 1, rows, since, INK.text);
    surface.text(surface.width - 3, rows, 'now', INK.text);
  };
  return (
    <Box
      {...box}
      role="img"
      label={points.length > 1 ? `${label}: ${points.length} samples from ${low} to ${high}` : label}
      content={{ draw }}
    />
  );
}
