/** 0xRRGGBB. */
export type Color = number;

/** ROSEDUST. Text that carries information takes one of `INK`, which reach 4.5:1 on every ground. */
export const GROUND = {
  void: 0x060608,
  raised: 0x0c0a0e,
  mid: 0x080810,
  phosphor: 0x1a1018,
  selected: 0x3a2030,
} as const;

export const INK = {
  text: 0x988090,
  rose: 0xaa7088,
  bright: 0xcc90a8,
  bone: 0xc8b890,
  warning: 0xaa8855,
  success: 0x70887a,
} as const;

/** For decoration only. */
export const TRIM = { border: 0x302830, dim: 0x584858, roseDim: 0x7a5060, ember: 0x482838, deep: 0x3a2030 } as const;

const LIGHT = 0xf0e4e8;

export function mix(from: Color, to: Color, share: number): Color {
  const channel = (shift: number): number => {
    const start = (from >> shift) & 0xff;
    return Math.round(start + (((to >> shift) & 0xff) - start) * share) << shift;
  };
  return channel(16) | channel(8) | channel(0);
}

/** Ink that keeps its contrast on the selected ground. */
export function lift(ink: Color): Color {
  return mix(ink, LIGHT, 0.35);
}

export function css(color: Color): string {
  return `#${color.toString(16).padStart(6, '0')}`;
}
