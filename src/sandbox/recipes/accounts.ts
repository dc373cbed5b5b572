import { type Address, getAddress, keccak256, slice, toHex } from 'viem';

/** A stable address for an account or contract that has no mainnet counterpart to borrow one from. */
export function localAddress(label: string): Address {
  return getAddress(slice(keccak256(toHex(`sanctum sandbox ${label}`)), 12));
}

// None of these is one of anvil's accounts, which leaves the nine besides the wallet untouched.

/** Owns the protocols, mints the tokens and provides the pools' liquidity. */
export const DEPLOYER = localAddress('deployer');
export const TRADER = localAddress('trader');
