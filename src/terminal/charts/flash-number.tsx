import { type ReactElement, useLayoutEffect, useRef } from 'react';
import { neutralise, widthOf } from '../cells/glyphs.ts';
import type { Surface } from '../cells/surface.ts';
import { Box, type BoxProps, drawSpans, ink } from '../primitives.tsx';
import { type Color, GROUND, INK, lift, mix } from '../theme.ts';

export interface FlashNumberProps extends Pick<BoxProps, 'grow' | 'width'> {
  text: string;
  unit?: string;
  /** Tells a rise from a fall. */
  size: number | undefined;
  color?: Color;
  align?: 'left' | 'right';
}

const HOLD_MS = 200;
const FADE_MS = 400;
const AFTERGLOW_MS = 2_000;
const FRAME_MS = 80;
/** Any stronger, and the figure could not be read while it flashes. */
const STRENGTH = 0.35;

/** A figure that flashes green on a rise and rose on a fall, then leaves an afterglow. */
export function FlashNumber({
  text,
  unit,
  size,
  color = INK.rose,
  align = 'right',
  ...box
}: FlashNumberProps): ReactElement {
  const last = useRef<{ text: string; size?: number; at?: number; hasRisen?: boolean }>({ text, size });
  useLayoutEffect(() => {
    const before = last.current;
    if (before.text === text) return;
    const isChange = size !== undefined && before.size !== undefined;
    last.current = {
      text,
      size,
      at: isChange ? performance.now() : undefined,
      hasRisen: isChange && size > (before.size ?? 0),
    };
  }, [text, size]);

  const whole = unit ? `${text} ${unit}` : text;
  const draw = (surface: Surface): void => {
    const { now, isCalm, repaintIn } = surface.frame;
    const age = isCalm ? Number.POSITIVE_INFINITY : now - (last.current.at ?? Number.NEGATIVE_INFINITY);
    const flash = STRENGTH * Math.max(0, Math.min(1, 1 - (age - HOLD_MS) / FADE_MS));
    const isLit = age < HOLD_MS + FADE_MS + AFTERGLOW_MS;
    if (isLit) repaintIn(age < HOLD_MS ? HOLD_MS - age : flash > 0 ? FRAME_MS : HOLD_MS + FADE_MS + AFTERGLOW_MS - age);
    const background = isLit
      ? mix(GROUND.phosphor, last.current.hasRisen ? INK.success : INK.bright, flash)
      : undefined;
    const spans = [{ text, color: flash > 0 ? lift(color) : color, background }, ink(INK.text, unit ? ` ${unit}` : '')];
    drawSpans(surface, align === 'right' ? Math.max(0, surface.width - widthOf(whole)) : 0, 0, spans, color);
  };
  return (
    <Box {...box} content={{ width: widthOf(whole), draw }}>
      {neutralise(whole)}
    </Box>
  );
}
