import { absolute, compare, type Ratio, ratio, shift } from './ratio.ts';

/** A number with thousands commas and exactly `places` decimals. `down` never overstates, which suits a balance. */
export function fixed(value: Ratio, places: number, rounding: 'nearest' | 'down' = 'nearest'): string {
  const { n, d } = shift(absolute(value), places);
  const scaled = rounding === 'down' ? n / d : (2n * n + d) / (2n * d);
  const digits = scaled.toString().padStart(places + 1, '0');
  // Not toLocaleString, whose first call takes 20 ms to load its tables.
  const whole = digits.slice(0, digits.length - places).replace(/\B(?=(\d{3})+$)/g, ',');
  const sign = value.n < 0n && scaled > 0n ? '-' : '';
  return places > 0 ? `${sign}${whole}.${digits.slice(-places)}` : `${sign}${whole}`;
}

/** The decimals needed to show `digits` significant ones, and at least two. Something small never reads as zero. */
export function placesFor(value: Ratio, digits: number): number {
  if (value.n === 0n) return 2;
  const size = absolute(value);
  let magnitude = size.n.toString().length - size.d.toString().length;
  if (compare(shift(size, -magnitude), ratio(1n)) >= 0) magnitude += 1;
  return Math.max(2, digits - magnitude);
}

/** Drops trailing zeros past the second decimal. */
export function trimZeros(text: string): string {
  return text.replace(/(\.\d\d\d*?)0+$/, '$1');
}

/** Every digit of an amount in base units, with no trailing zeros. */
export function exact(amount: bigint, decimals: number): string {
  const text = fixed(shift(ratio(amount), -decimals), decimals);
  return decimals > 0 ? text.replace(/\.?0+$/, '') : text;
}

const SUFFIXES: readonly [string, number][] = [
  ['T', 12],
  ['B', 9],
  ['M', 6],
];

/** 24,840,000 as 24.84M. Anything under a million keeps its digits. */
export function compact(value: Ratio): string | undefined {
  const suffix = SUFFIXES.find(([, exponent]) => compare(shift(absolute(value), -exponent), ratio(1n)) >= 0);
  return suffix && `${fixed(shift(value, -suffix[1]), 2)}${suffix[0]}`;
}
