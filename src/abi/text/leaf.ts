import type { AbiParameter, Hex } from 'viem';
import { SanctumError } from '../../base/error.ts';
import { parseAddress } from '../address.ts';
import { parseAmount } from '../amount.ts';
import { excerpt } from '../excerpt.ts';

const BOOLEANS = new Map([
  ['true', true],
  ['false', false],
  ['1', true],
  ['0', false],
]);

/** The value of one field that is neither a list nor a tuple. The type alone decides how the text is read. */
export function parseLeaf(param: AbiParameter, text: string): unknown {
  const { type } = param;
  if (type === 'string') return parseString(text);
  const typed = text.trim();
  if (type === 'address') return parseAddress(typed);
  if (type === 'bool') return parseBool(typed);
  if (type === 'bytes') return parseBytes(typed || '0x');
  if (type === 'function') return parseBytes(typed, 24);

  const [, kind, width] = /^(bytes|u?int)([1-9]\d*)$/.exec(type) ?? [];
  const size = Number(width);
  if (kind === 'bytes' && size <= 32) return parseBytes(typed, size);
  if (kind !== 'bytes' && size <= 256 && size % 8 === 0) {
    const variants = variantsOf(param);
    return variants ? parseVariant(typed, variants) : parseInteger(typed, kind === 'int', BigInt(size));
  }
  throw new SanctumError('unsupported_type', `Values of type ${excerpt(type)} cannot be encoded.`);
}

/** An enum's names in order, where the ABI's source gave them. */
export function variantsOf(param: AbiParameter): readonly string[] | undefined {
  return 'variants' in param && Array.isArray(param.variants) ? param.variants : undefined;
}

function parseString(text: string): string {
  // UTF-8 has no form for half of a surrogate pair, and the encoder would swap in U+FFFD.
  if (/\p{Surrogate}/u.test(text)) throw invalid('The text holds a broken Unicode character.');
  return text;
}

function parseBool(typed: string): boolean {
  const value = BOOLEANS.get(typed.toLowerCase());
  if (value === undefined) throw invalid(typed ? `${excerpt(typed)} is not true or false.` : 'Enter true or false.');
  return value;
}

function parseBytes(typed: string, size?: number): Hex {
  if (!typed) throw invalid(`Enter ${size} bytes: 0x and ${2 * (size ?? 0)} hex digits.`);
  if (!/^0x[\da-fA-F]*$/.test(typed)) throw invalid(`${excerpt(typed)} is not bytes: type 0x and then hex digits.`);
  const digits = typed.length - 2;
  // Padding is never guessed: numbers are padded on the left and bytes on the right.
  if (size && digits !== 2 * size) {
    throw invalid(`${excerpt(typed)} has ${digits} hex digits, and exactly ${2 * size} (${size} bytes) are needed.`);
  }
  if (digits % 2) throw invalid(`${excerpt(typed)} has an odd number of hex digits.`);
  return typed.toLowerCase() as Hex;
}

function parseVariant(typed: string, variants: readonly string[]): bigint {
  const index = /^(?:\d+|0x[\da-fA-F]+)$/.test(typed) ? Number(typed) : variants.indexOf(typed);
  if (index >= 0 && index < variants.length) return BigInt(index);
  throw invalid(`Enter one of ${variants.join(', ')}, or its number from 0 to ${variants.length - 1}.`);
}

function parseInteger(typed: string, signed: boolean, bits: bigint): bigint {
  if (!typed) throw invalid('Enter a whole number.');
  const negative = typed.startsWith('-');
  const magnitude = parseMagnitude(negative ? typed.slice(1) : typed, typed);
  const value = negative ? -magnitude : magnitude;
  const limit = 1n << (signed ? bits - 1n : bits);
  if (value < limit && value >= (signed ? -limit : 0n)) return value;

  const top = bits > 64n ? `2^${signed ? bits - 1n : bits}` : undefined;
  const range = `${signed ? `-${top ?? limit}` : 0} to ${top ? `${top} - 1` : limit - 1n}`;
  throw invalid(`${excerpt(typed)} is out of range: ${signed ? 'int' : 'uint'}${bits} holds ${range}.`);
}

function parseMagnitude(digits: string, typed: string): bigint {
  if (/^(?:\d{1,400}|0x[\da-fA-F]{1,400})$/.test(digits)) return BigInt(digits);
  if (/^[\d.]+e\+\d+$/i.test(digits)) {
    throw invalid(`${excerpt(typed)} is how spreadsheets and scripts print a rounded number. Type all its digits.`);
  }
  if (/^\d+,\d{3}$/.test(digits)) {
    throw invalid(`${excerpt(typed)} is ambiguous. If the comma separates thousands, type ${typed.replace(',', '')}.`);
  }
  // `1.0` is refused too: whoever types it is probably counting whole tokens.
  if (!/^\d[\d,_]*$|^\d+(?:\.\d+)?e\d+$/i.test(digits)) {
    throw invalid(`${excerpt(typed)} is not a whole number. Type digits, in base units, or 0x and hex digits.`);
  }
  return parseAmount(digits, 0);
}

export function invalid(message: string): SanctumError {
  return new SanctumError('invalid_value', message);
}
