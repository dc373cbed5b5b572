import { type Address, getAddress } from 'viem';
import { SanctumError } from '../base/error.ts';
import { excerpt } from './excerpt.ts';

/** The checksummed address. Mixed case must match its checksum; text in a single case carries none to check. */
export function parseAddress(text: string): Address {
  const typed = text.trim();
  if (!typed) throw invalid('Enter an address.');
  if (!/^0x[\da-fA-F]{40}$/.test(typed)) throw invalid(`${excerpt(typed)} ${whyNotAnAddress(typed)}`);
  const address = getAddress(typed);
  // The corrected spelling is not offered: it would give a mistyped address a valid checksum.
  if (typed !== address && /[a-f]/.test(typed) && /[A-F]/.test(typed)) {
    throw invalid(`${excerpt(typed)} has a wrong checksum, so a character may be mistyped. Copy it again.`);
  }
  return address;
}

/** Whether the text is a dotted name for ENS to resolve, such as `bob.xyz`. A bare `bob` is not, nor is `1.5`. */
export function looksLikeName(text: string): boolean {
  const labels = text.trim().split('.');
  const isLabel = (label: string): boolean => /^(?:[\w$'-]|[^\p{ASCII}\s])+$/u.test(label);
  return labels.length > 1 && labels.every(isLabel) && !/^\d/.test(labels.at(-1) ?? '');
}

function whyNotAnAddress(typed: string): string {
  if (looksLikeName(typed)) return 'is a name. Enter the address that it stands for.';
  if (/^[\da-f]{40}$/i.test(typed)) return 'is missing the 0x at its start.';
  if (!typed.startsWith('0x')) return 'is not an address, which is 0x and 40 hex digits.';
  const stray = /[^\da-f]/iu.exec(typed.slice(2));
  if (stray) return `is not an address: ${excerpt(stray[0])} is not a hex digit.`;
  return `has ${typed.length - 2} hex digits, and an address has 40.`;
}

function invalid(message: string): SanctumError {
  return new SanctumError('invalid_address', message);
}
