import type { ReactElement } from 'react';
import type { Span } from '../cells/glyphs.ts';
import { Box, type BoxProps, drawSpans } from '../primitives.tsx';
import { type Color, GROUND, INK, mix, TRIM } from '../theme.ts';

/** A bar from 0 to 1 that brightens towards its tip. The track is thinner, so the fill reads without colour too. */
export function gaugeSpans(share: number, cells: number, color: Color = INK.rose): Span[] {
  const filled = Math.round(Math.max(0, Math.min(1, share || 0)) * cells);
  const fill = Array.from({ length: filled }, (_, index) => ({
    text: '━',
    color: mix(GROUND.void, color, 0.4 + (0.6 * (index + 1)) / filled),
  }));
  return [...fill, { text: '─'.repeat(cells - filled), color: TRIM.border }];
}

export interface GaugeProps extends Pick<BoxProps, 'grow' | 'width'> {
  label: string;
  share: number;
  color?: Color;
}

export function Gauge({ share, color, ...box }: GaugeProps): ReactElement {
  const aria = { 'aria-valuenow': Math.round(Math.max(0, Math.min(1, share || 0)) * 100) };
  return (
    <Box
      {...box}
      role="meter"
      aria={aria}
      content={{ draw: (surface) => drawSpans(surface, 0, 0, gaugeSpans(share, surface.width, color), INK.text) }}
    />
  );
}
