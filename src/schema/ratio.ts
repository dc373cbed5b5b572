/** An exact fraction. The denominator is positive. */
export interface Ratio {
  n: bigint;
  d: bigint;
}

export function ratio(n: bigint, d = 1n): Ratio {
  return d < 0n ? { n: -n, d: -d } : { n, d };
}

export function isRatio(value: unknown): value is Ratio {
  return typeof value === 'object' && value !== null && typeof (value as Ratio).d === 'bigint';
}

export function add(a: Ratio, b: Ratio): Ratio {
  return a.d === b.d ? { n: a.n + b.n, d: a.d } : { n: a.n * b.d + b.n * a.d, d: a.d * b.d };
}

export function subtract(a: Ratio, b: Ratio): Ratio {
  return add(a, { n: -b.n, d: b.d });
}

export function multiply(a: Ratio, b: Ratio): Ratio {
  return { n: a.n * b.n, d: a.d * b.d };
}

export function divide(a: Ratio, b: Ratio): Ratio {
  return ratio(a.n * b.d, a.d * b.n);
}

export function compare(a: Ratio, b: Ratio): -1 | 0 | 1 {
  const { n } = subtract(a, b);
  return n < 0n ? -1 : n > 0n ? 1 : 0;
}

export function absolute({ n, d }: Ratio): Ratio {
  return { n: n < 0n ? -n : n, d };
}

/** Multiplies by 10^exponent. */
export function shift({ n, d }: Ratio, exponent: number): Ratio {
  const scale = 10n ** BigInt(Math.abs(exponent));
  return exponent < 0 ? { n, d: d * scale } : { n: n * scale, d };
}

/** For placing a point on a chart or a bar. No figure that is shown or sent passes through a float. */
export function approximate({ n, d }: Ratio): number {
  return Number(n) / Number(d);
}
