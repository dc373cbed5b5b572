import { compact, exact, fixed, placesFor, trimZeros } from './decimal.ts';
import type { Result, Value } from './evaluate.ts';
import { absolute, compare, isRatio, type Ratio, ratio, shift } from './ratio.ts';
import type { Token, Unit } from './schema.ts';

export interface FormatContext {
  tokens: readonly Token[];
  /** Symbol of the native currency. */
  native: string;
  /** Millions as M, and addresses shortened. */
  compact?: boolean;
}

/** A figure and its unit, apart so that columns can align on the figure. */
export interface Formatted {
  figure: string;
  unit: string;
}

export const MISSING = '—';
export const MAX_UINT256 = 2n ** 256n - 1n;
/** The years 2000 and 9999. Outside them a number is a duration, a block or a sentinel, whatever its name says. */
const FIRST_DATE = 946_684_800n;
const LAST_DATE = 253_402_300_799n;
/** More entries than fit on a line. The detail of a value shows them all. */
const MAX_LISTED = 32;

export function formatResult(result: Result, unit: Unit, context: FormatContext): Formatted {
  return result.ok ? format(result.value, unit, context) : { figure: MISSING, unit: '' };
}

export function textOf({ figure, unit }: Formatted): string {
  return unit ? `${figure} ${unit}` : figure;
}

export function format(value: Value, unit: Unit, context: FormatContext): Formatted {
  if (isRatio(value)) {
    const plain = formatNumber(value, unit, context);
    return unit.suffix ? { ...plain, unit: `${plain.unit} ${unit.suffix}`.trim() } : plain;
  }
  if (typeof value === 'boolean') return bare(value ? '✓ yes' : '✗ no');
  if (typeof value !== 'string') {
    const shown = context.compact ? value.slice(0, MAX_LISTED) : value;
    const entries = shown.map((entry) => textOf(format(entry, unit, context)));
    return bare(`[${[...entries, ...(shown.length < value.length ? ['…'] : [])].join('; ')}]`);
  }
  if (unit.format === 'Text' && /^0x[0-9a-f]{64}$/.test(value)) return bare(paddedText(value) ?? value);
  if (unit.format !== 'Address' || !context.compact) return bare(value);
  return bare(findToken(context.tokens, value)?.symbol ?? shortAddress(value));
}

/** The value in the unit that it is shown in: whole tokens, not base units. */
export function inHumanUnits(value: Ratio, unit: Unit, tokens: readonly Token[]): Ratio {
  const token = findToken(tokens, unit.token);
  const per = findToken(tokens, unit.per);
  if (unit.format === 'Eth') return shift(value, -18);
  if (unit.format === 'Token' && token) return shift(value, -token.decimals);
  if (unit.format === 'Price' && token && per) return shift(value, per.decimals - token.decimals);
  return value;
}

function formatNumber(value: Ratio, unit: Unit, context: FormatContext): Formatted {
  const token = findToken(context.tokens, unit.token);
  const human = inHumanUnits(value, unit, context.tokens);
  const short = context.compact ? compact(human) : undefined;
  switch (unit.format) {
    case 'Token':
      if (value.n === MAX_UINT256 * value.d) return { figure: 'unlimited', unit: token?.symbol ?? '' };
      if (!token) return { figure: fixed(value, 0, 'down'), unit: 'base units' };
      return { figure: short ?? amount(human, token.decimals), unit: token.symbol };
    case 'Eth':
      return { figure: short ?? amount(human, 18), unit: context.native };
    case 'Price': {
      const per = findToken(context.tokens, unit.per);
      // A price in base units would be read as a price, and be wrong by powers of ten.
      if (!token || !per) return { figure: MISSING, unit: '(decimals unknown)' };
      return { figure: fixed(human, placesFor(human, 6)), unit: `${token.symbol} per ${per.symbol}` };
    }
    case 'Usd':
      return bare(isTiny(value, -2) ? '<$0.01' : `$${short ?? fixed(value, 2)}`);
    case 'Percent':
      // Two decimals would turn a fee of 0.015% into 0.02%.
      return bare(`${trimZeros(fixed(shift(value, 2), placesFor(shift(value, 2), isTiny(value, -4) ? 1 : 2)))}%`);
    case 'Health':
      return bare(value.n / value.d >= 10n ** 50n ? 'no debt' : fixed(value, 2, 'down'));
    case 'Number':
      return bare(trimZeros(fixed(value, placesFor(value, 6))));
    case 'Date':
      return bare(formatDate(value.n / value.d));
    case 'Duration':
      return bare(formatDuration(value.n / value.d));
    case 'Id': {
      const digits = String(value.n / value.d);
      return bare(context.compact && digits.length > 12 ? shortAddress(digits) : digits);
    }
    default:
      return bare(fixed(value, 0));
  }
}

/** Rounded down, so that no balance reads as more than it is. */
function amount(value: Ratio, decimals: number): string {
  if (value.n === 0n) return '0';
  return trimZeros(fixed(value, Math.min(decimals, placesFor(value, 5)), 'down'));
}

/** An amount with every digit, for what is about to be signed. */
export function exactAmount(value: bigint, token: Pick<Token, 'symbol' | 'decimals'> | undefined): string {
  return token ? `${exact(value, token.decimals)} ${token.symbol}` : `${exact(value, 0)} base units`;
}

export function formatDate(seconds: bigint): string {
  if (seconds < FIRST_DATE || seconds > LAST_DATE) return exact(seconds, 0);
  return `${new Date(Number(seconds) * 1000).toISOString().slice(0, 19).replace('T', ' ')} UTC`;
}

/** Every unit that is not zero: 90,000 seconds are `1d 1h`. */
export function formatDuration(seconds: bigint): string {
  const parts = [seconds / 86_400n, (seconds / 3_600n) % 24n, (seconds / 60n) % 60n, seconds % 60n];
  return parts.flatMap((count, index) => (count ? `${exact(count, 0)}${'dhms'[index]}` : [])).join(' ') || '0s';
}

export function formatAge(seconds: number): string {
  const age = Math.max(0, Math.floor(seconds));
  if (age < 60) return `${age}s`;
  if (age < 3_600) return `${Math.floor(age / 60)}m`;
  return age < 86_400 ? `${Math.floor(age / 3_600)}h` : `${Math.floor(age / 86_400)}d`;
}

export function shortAddress(address: string): string {
  return `${address.slice(0, 6)}…${address.slice(-4)}`;
}

export function findToken(tokens: readonly Token[], address: string | undefined): Token | undefined {
  const wanted = address?.toLowerCase();
  return wanted ? tokens.find((token) => token.address.toLowerCase() === wanted) : undefined;
}

/** A bytes32 that holds printable text followed by zeros. */
function paddedText(word: string): string | undefined {
  const text = /^0x((?:[2-7][0-9a-f])+)(?:00)*$/.exec(word)?.[1];
  return text?.replace(/../g, (byte) => String.fromCharCode(Number.parseInt(byte, 16)));
}

function isTiny(value: Ratio, exponent: number): boolean {
  return value.n !== 0n && compare(absolute(value), shift(ratio(1n), exponent)) < 0;
}

function bare(figure: string): Formatted {
  return { figure, unit: '' };
}
