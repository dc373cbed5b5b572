import type { ReactElement } from 'react';
import { widthOf } from '../cells/glyphs.ts';
import { Box, Text } from '../primitives.tsx';
import { INK } from '../theme.ts';
import { Gauge } from './gauge.tsx';

export interface Bar {
  label: string;
  size: number;
  text: string;
}

/** Labelled bars, each as long as its share of the largest. */
export function BarChart({ label, bars }: { label: string; bars: readonly Bar[] }): ReactElement {
  const largest = Math.max(...bars.map((bar) => Math.abs(bar.size)));
  const [labelWidth, textWidth] = (['label', 'text'] as const).map((part) =>
    Math.min(28, Math.max(...bars.map((bar) => widthOf(bar[part])))),
  );
  return (
    <Box role="group" label={label}>
      {bars.map((bar) => (
        <Box key={bar.label} row gap={1}>
          <Text width={labelWidth}>{bar.label}</Text>
          <Gauge label={bar.label} grow={1} share={Math.abs(bar.size) / largest} />
          <Text width={textWidth} align="right" color={INK.rose}>
            {bar.text}
          </Text>
        </Box>
      ))}
    </Box>
  );
}
