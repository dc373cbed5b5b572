import { getAddress } from 'viem';
import { expect, test } from 'vitest';
import { looksLikeName, parseAddress } from './address.ts';

const digits = 'abcdef0123'.repeat(4);
const address = getAddress(`0x${digits}`);

test.each([address, `0x${digits}`, `0x${digits.toUpperCase()}`, ` ${address}\n`])('%j is checksummed', (text) => {
  expect(parseAddress(text)).toBe(address);
});

test.each([
  [`${address.slice(0, -1)}4`, 'wrong checksum'],
  [digits, 'missing the 0x'],
  [address.slice(0, -1), 'has 39 hex digits'],
  [`${address.slice(0, -1)}O`, '"O" is not a hex digit'],
  [`${address}\u200b`, '"\\u{200b}" is not a hex digit'],
  ['bob', 'is not an address'],
  ['bob.eth', 'is a name'],
  ['', 'Enter an address'],
])('%j is refused: %s', (text, reason) => {
  expect(() => parseAddress(text)).toThrow(reason);
});

test('a name is dotted, and is no number, link or mailbox', () => {
  const names = ['bob.xyz', '0xbob.eth', 'pay.bob.eth', '123.eth', 'ü.eth', '🦊.eth', `${address}.eth`];
  const others = [
    'bob',
    digits,
    address,
    '1.5',
    '.eth',
    'bob.',
    'a..eth',
    'a b.eth',
    'https://bob.xyz',
    'a@bob.xyz',
    '',
  ];
  expect([...names, ...others].filter(looksLikeName)).toEqual(names);
});
