import { SanctumError } from '../base/error.ts';
import { excerpt } from './excerpt.ts';

const UNITS: readonly [RegExp, bigint][] = [
  [/^s(ec(ond)?s?)?$/, 1n],
  [/^m(in(ute)?s?)?$/, 60n],
  [/^h(rs?|ours?)?$/, 3_600n],
  [/^d(ays?)?$/, 86_400n],
  [/^w(eeks?)?$/, 604_800n],
];

/** A Unix time from "20 min" after `now`, from a UTC date such as `2030-01-31 18:00`, or from the integer itself. */
export function parseTime(text: string, now: bigint): bigint {
  const typed = text.trim().toLowerCase();
  if (/^\d{1,78}$/.test(typed)) return BigInt(typed);
  const span = spanOf(typed.replace(/^in /, ''));
  if (span !== undefined) return now + span;
  const [, day, time = '00:00', second = ':00'] =
    /^(\d{4}-\d\d-\d\d)(?:[ t](\d\d:\d\d)(:\d\d)?)? ?(?:z|utc)?$/.exec(typed) ?? [];
  const date = new Date(`${day}T${time}${second}Z`);
  // The round trip refuses 30 February, which Date would move to March.
  if (day && date.getTime() >= 0 && date.toISOString().startsWith(day)) return BigInt(date.getTime() / 1000);
  throw new SanctumError(
    'invalid_time',
    `${excerpt(text)} is not a time. Type "20 min", a UTC date such as 2030-01-31 18:00, or a Unix time.`,
  );
}

/** Seconds from "7 days" or "90 min", or from the integer itself. */
export function parseDuration(text: string): bigint {
  const typed = text.trim().toLowerCase();
  const seconds = /^\d{1,78}$/.test(typed) ? BigInt(typed) : spanOf(typed);
  if (seconds !== undefined) return seconds;
  throw new SanctumError(
    'invalid_time',
    `${excerpt(text)} is not a length of time. Type "7 days", "90 min" or seconds.`,
  );
}

function spanOf(typed: string): bigint | undefined {
  const [, count, unit] = /^(\d{1,9}) ?([a-z]+)$/.exec(typed) ?? [];
  const seconds = UNITS.find(([pattern]) => pattern.test(unit ?? ''))?.[1];
  return count && seconds ? BigInt(count) * seconds : undefined;
}
