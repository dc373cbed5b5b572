import { type AbiParameter, type Hex, hexToBytes } from 'viem';

/** More words than this are a list or a structure that cannot be told apart. */
const MAX_WORDS = 32;
/** Vyper's first forwarder pads every answer with zeros to this many hex digits. */
const PADDED_LENGTH = 8_192;

/** A guess at the types of returned data. It is empty when the data has no shape that can be told. */
export function inferOutputs(data: Hex): AbiParameter[] {
  const digits = data.slice(2).toLowerCase();
  if (digits.length % 64 !== 0) return [];
  const words: string[] = digits.match(/.{64}/g) ?? [];
  if (digits.length === PADDED_LENGTH)
    words.length = Math.max(1, words.findLastIndex((word) => numberOf(word) > 0n) + 1);
  const dynamic = dynamicType(words);
  if (dynamic) return [{ name: '', type: dynamic }];
  // An offset shown as a figure would mislead.
  if (words.length > MAX_WORDS || words.some((_, index) => isOffset(words, index))) return [];
  return words.map((word) => ({ name: '', type: wordType(word) }));
}

function dynamicType([offset, size, ...rest]: string[]): string | undefined {
  if (!offset || !size || numberOf(offset) !== 32n) return undefined;
  const length = Number(numberOf(size));
  const body = rest.join('');
  const isList = length === rest.length && length > 0;
  if (Math.ceil(length / 32) === rest.length && /^0*$/.test(body.slice(length * 2))) {
    if (isText(body.slice(0, length * 2))) return 'string';
    if (!isList) return 'bytes';
  }
  if (!isList) return undefined;
  const types = new Set(rest.filter((word) => numberOf(word) > 0n).map(wordType));
  if (types.size === 1) return `${[...types][0]}[]`;
  return types.has('bytes32') ? 'bytes32[]' : types.has('int256') ? 'int256[]' : 'uint256[]';
}

function isOffset(words: string[], index: number): boolean {
  const position = Number(numberOf(words[index])) / 32;
  return Number.isInteger(position) && position > index && position < words.length;
}

function wordType(word: string): string {
  if (/^f{32}/.test(word)) return /^f+$/.test(word) ? 'uint256' : 'int256';
  if (!word.startsWith('0'.repeat(8))) return 'bytes32';
  // Amounts seldom reach 2^136, and those that do, such as Maker's, tend to be round.
  const isAddress = /^0{24}(?!0{6})/.test(word) && numberOf(word) % 1_000_000n !== 0n;
  return isAddress ? 'address' : 'uint256';
}

function isText(digits: string): boolean {
  try {
    return /^[\P{Cc}\t\n\r]+$/u.test(new TextDecoder('utf-8', { fatal: true }).decode(hexToBytes(`0x${digits}`)));
  } catch {
    return false;
  }
}

function numberOf(word = '0'): bigint {
  return BigInt(`0x${word}`);
}
