import type { Address } from 'viem';
import { addressBook } from '../../chain/address-book.ts';
import { sameAddress } from '../../chain/calls.ts';
import { v3PoolAddress } from '../../chain/pool-address.ts';
import { SANDBOX_CHAIN_ID } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS, type SandboxContract } from '../../chain/sandbox-contracts.ts';
import { listedTokens } from '../../chain/tokens.ts';

/** Contracts to try on a chain, from the address book. */
export function suggestionsFor(chainId: number): SandboxContract[] {
  if (chainId === SANDBOX_CHAIN_ID) return Object.values(SANDBOX_CONTRACTS);
  const { aavePool, wrappedNative } = addressBook(chainId);
  const tokens = listedTokens(chainId);
  const pair = tokens
    .filter(({ symbol, address }) => symbol === 'USDC' || sameAddress(address, wrappedNative))
    .sort((a, b) => (BigInt(a.address) < BigInt(b.address) ? -1 : 1));
  const [first, second] = pair;
  // Ether's deepest pools charge 0.05%, and CELO's 0.01%.
  const fee = pair.some(({ symbol }) => symbol === 'WETH') ? 500n : 100n;
  const entry = (address: Address | undefined, name: string, note: string): SandboxContract[] =>
    address ? [{ address, name, note }] : [];
  return [
    ...entry(
      first && second && v3PoolAddress(chainId, first.address, second.address, fee),
      `Uniswap V3 ${first?.symbol}/${second?.symbol}`,
      'Swap and watch the price',
    ),
    ...entry(aavePool, 'Aave V3 Pool', 'Supply and borrow'),
    ...tokens.flatMap(({ address, symbol }) => entry(address, symbol, 'Token')),
  ];
}
