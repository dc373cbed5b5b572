import type { Address } from 'viem';
import { shortAddress } from '../schema/format.ts';
import type { Token } from '../schema/schema.ts';
import { sameAddress } from './calls.ts';
import type { Connection } from './connection.ts';
import { ask, firstValue } from './query.ts';
import { SANDBOX_CHAIN_ID } from './sandbox.ts';

type Row = [symbol: string, decimals: number, address: Address];

// From @uniswap/default-token-list 22.21.0. Dollar coins come first: a price is quoted in the earlier token.
const ethereum: Row[] = [
  ['USDC', 6, '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48'],
  ['USDT', 6, '0xdAC17F958D2ee523a2206206994597C13D831ec7'],
  ['DAI', 18, '0x6B175474E89094C44Da98b954EedeAC495271d0F'],
  ['USDS', 18, '0xdC035D45d973E3EC169d2276DDab16f1e407384F'],
  ['WETH', 18, '0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2'],
  ['WBTC', 8, '0x2260FAC5E5542a773Aa44fBCfeDf7C193bc2C599'],
  ['cbBTC', 8, '0xcbB7C0000aB88B473b1f5aFd9ef808440eed33Bf'],
];

const LISTS: Record<number, Row[]> = {
  1: ethereum,
  [SANDBOX_CHAIN_ID]: ethereum,
  8453: [
    ['USDC', 6, '0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913'],
    ['DAI', 18, '0x50c5725949A6F0c72E6C4a641F24049A917DB0Cb'],
    ['WETH', 18, '0x4200000000000000000000000000000000000006'],
    ['cbBTC', 8, '0xcbB7C0000aB88B473b1f5aFd9ef808440eed33Bf'],
  ],
  42161: [
    ['USDC', 6, '0xaf88d065e77c8cC2239327C5EDb3A432268e5831'],
    ['USDT0', 6, '0xFd086bC7CD5C481DCC9C85ebE478A1C0b69FCbb9'],
    ['DAI', 18, '0xDA10009cBd5D07dd0CeCc66161FC93D7c9000da1'],
    ['WETH', 18, '0x82aF49447D8a07e3bd95BD0d56f35241523fBab1'],
    ['WBTC', 8, '0x2f2a2543B76A4166549F7aaB2e75Bef0aefC5B0f'],
  ],
  42220: [
    ['USDC', 6, '0xcebA9300f2b948710d2653dD7B07f33A8B32118C'],
    ['USDT', 6, '0x48065fbBE25f71C9282ddf5e1cD6D6A887483D5e'],
    ['CELO', 18, '0x471EcE3750Da237f93B8E339c536989b8978a438'],
  ],
  11155111: [['WETH', 18, '0xfFf9976782d46CC05630D1f6eBAb18b2324d6B14']],
};

/** Long enough for `variableDebtEthwstETH`, and too short to push a figure off its line. */
const MAX_SYMBOL_LENGTH = 24;
/** 10^77 is the largest power of ten in a uint256. */
const MAX_DECIMALS = 77n;

export function listedTokens(chainId: number): Token[] {
  return (LISTS[chainId] ?? []).map(([symbol, decimals, address]) => ({ address, symbol, decimals }));
}

export function listedToken(chainId: number, address: string): Token | undefined {
  return listedTokens(chainId).find((token) => sameAddress(token.address, address));
}

/** A token from what it says of itself. Without `decimals` there is none: 18 is never assumed. */
export function describeToken(
  chainId: number,
  address: Address,
  symbol: unknown,
  decimals: unknown,
): Token | undefined {
  const listed = listedToken(chainId, address);
  if (listed) return listed;
  if (typeof decimals !== 'bigint' || decimals > MAX_DECIMALS) return undefined;
  const claimed = typeof symbol === 'string' ? symbol.replaceAll('\0', '').trim().slice(0, MAX_SYMBOL_LENGTH) : '';
  // That is how storage reads before a token has been set up.
  if (decimals === 0n && !claimed) return undefined;
  const short = shortAddress(address);
  // Anyone can call a token USDC, or spell it with look-alike letters. Such a symbol never appears without its address.
  const isSuspect =
    /[^ -~]/.test(claimed) ||
    listedTokens(chainId).some((token) => token.symbol.toUpperCase() === claimed.toUpperCase());
  return { address, decimals: Number(decimals), symbol: isSuspect ? `${claimed}(${short})` : claimed || short };
}

/** Those of the addresses that are tokens. Listed tokens cost no request. */
export async function readTokens(connection: Connection, addresses: readonly Address[]): Promise<Token[]> {
  const chainId = connection.chain.id;
  const unlisted = addresses.filter((address) => !listedToken(chainId, address));
  const queries = unlisted.flatMap((to) => [
    { to, fn: 'symbol()', returns: 'string' },
    { to, fn: 'decimals()', returns: 'uint256' },
  ]);
  const { answers } = queries.length > 0 ? await ask(connection, queries) : { answers: [] };
  return addresses.flatMap((address) => {
    const at = unlisted.indexOf(address) * 2;
    return describeToken(chainId, address, firstValue(answers[at]), firstValue(answers[at + 1])) ?? [];
  });
}
