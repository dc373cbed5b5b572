import { SanctumError } from '../base/error.ts';
import { excerpt } from './excerpt.ts';

/** 2^256 has 78 digits. Checking the count first keeps `1e999999999` from ever being computed. */
const MAX_DIGITS = 78;
/** Room for 78 grouped digits and the 255 decimals that a token may declare. */
const MAX_TEXT = 400;

const DECIMAL = /^(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
/** Commas are surely grouping only when there are two of them, or a decimal point follows. */
const GROUPED = /^[1-9]\d{0,2}(?:(?:,\d{3}){2,}|(?:,\d{3})+\.\d+|(?:_\d{3})+(?:\.\d+)?)$/;
const ONE_GROUP = /^[1-9]\d{0,2}[,.]\d{3}$/;

/** A human amount in base units, exactly: `parseAmount('1.5', 6)` is `1500000n`. Nothing is ever rounded. */
export function parseAmount(text: string, decimals: number, { exponent = true }: { exponent?: boolean } = {}): bigint {
  if (!Number.isInteger(decimals) || decimals < 0) throw invalid("The token's decimals are not known.");
  const typed = text.trim();
  if (!typed) throw invalid('Enter an amount.');
  if (typed.length > MAX_TEXT) throw invalid(`${excerpt(typed)} is too long to be a number.`);

  const match = DECIMAL.exec(exponent && GROUPED.test(typed) ? typed.replace(/[,_]/g, '') : typed);
  if (!match) throw invalid(`${excerpt(typed)} ${whyNotANumber(typed)}`);
  const [, whole = '', fraction = '', power] = match;
  if (power && !exponent) throw invalid(`${excerpt(typed)} has an exponent. Write out all its digits.`);
  // Three decimals where there cannot be three: the point may be separating thousands.
  if (decimals < 3 && ONE_GROUP.test(typed) && fraction.endsWith('0'.repeat(3 - decimals))) {
    throw invalid(`${excerpt(typed)} is ambiguous. Type ${whole}${fraction} or ${typed.replace(/\.?0+$/, '')}.`);
  }

  const digits = (whole + fraction).replace(/^0+/, '');
  const significant = digits.replace(/0+$/, '');
  if (!significant) return 0n;
  const zeros = decimals + Number(power ?? 0) - fraction.length + digits.length - significant.length;
  if (zeros < 0) {
    const allowed = decimals ? `at most ${decimals} decimals are` : 'only whole numbers are';
    throw invalid(`${excerpt(typed)} is too precise: ${allowed} allowed.`);
  }
  const units = significant.length + zeros <= MAX_DIGITS ? BigInt(significant + '0'.repeat(zeros)) : undefined;
  if (units === undefined || units >> 256n)
    throw invalid(`${excerpt(typed)} is too large: it does not fit in 256 bits.`);
  return units;
}

/** A percentage in basis points: `0.5` and `0.5%` are both `50n`. The caller sets the upper bound. */
export function parsePercent(text: string): bigint {
  const number = text.trim().replace(/%$/, '');
  if (!number) throw invalid('Enter a percentage, such as 0.5.');
  return parseAmount(number, 2, { exponent: false });
}

function whyNotANumber(typed: string): string {
  if (/^[-−]\.?\d/.test(typed)) return 'is negative.';
  if (/^\d+,\d+$/.test(typed)) {
    const [joined, pointed] = [typed.replace(',', ''), typed.replace(',', '.')];
    if (ONE_GROUP.test(typed)) return `is ambiguous. Type ${joined} or ${pointed}.`;
    return `is ambiguous. If the comma marks decimals, type ${pointed}.`;
  }
  if (/^\d[\d\s,._'’]+$/.test(typed)) return 'has separators that cannot be read safely. Type it as in 1234567.89.';
  if (/(?![0-9])\p{N}/u.test(typed)) return 'must be written with the digits 0 to 9.';
  return 'is not a number.';
}

function invalid(message: string): SanctumError {
  return new SanctumError('invalid_amount', message);
}
