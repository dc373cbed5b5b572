import { SANDBOX_CHAIN_ID } from './sandbox.ts';

export interface Chain {
  id: number;
  /** The name that links use. */
  slug: string;
  name: string;
  /** Symbol of the native currency, which has 18 decimals on every EVM chain. */
  native: string;
  rpc: string;
  /** Announces new blocks. Without it, views poll. */
  ws?: string;
  explorer?: string;
  /** A transaction also pays for its data on Ethereum. */
  isRollup?: boolean;
}

export const ETHEREUM: Chain = {
  id: 1,
  slug: 'ethereum',
  name: 'Ethereum',
  native: 'ETH',
  rpc: 'https://ethereum.reth.rs/rpc',
  explorer: 'https://etherscan.io',
};

const SEPOLIA_ID = 11155111;

export const LIVE_CHAINS: readonly Chain[] = [
  {
    id: 8453,
    slug: 'base',
    name: 'Base',
    native: 'ETH',
    rpc: 'https://mainnet.base.org',
    explorer: 'https://basescan.org',
    isRollup: true,
  },
  ETHEREUM,
  {
    id: 42161,
    slug: 'arbitrum',
    name: 'Arbitrum',
    native: 'ETH',
    rpc: 'https://arb1.arbitrum.io/rpc',
    explorer: 'https://arbiscan.io',
    isRollup: true,
  },
  {
    id: 42220,
    slug: 'celo',
    name: 'Celo',
    native: 'CELO',
    rpc: 'https://forno.celo.org',
    explorer: 'https://celoscan.io',
  },
  {
    id: SEPOLIA_ID,
    slug: 'sepolia',
    name: 'Sepolia',
    native: 'ETH',
    rpc: 'https://11155111.rpc.thirdweb.com',
    explorer: 'https://sepolia.etherscan.io',
  },
];

export function sandboxChain(rpc: string): Chain {
  return { id: SANDBOX_CHAIN_ID, slug: 'sandbox', name: 'Sandbox', native: 'ETH', rpc };
}

export function customChain(id: number, rpc: string, name = `Chain ${id}`, native = 'ETH'): Chain {
  return { id, slug: String(id), name, native, rpc };
}

/** Finds a chain by its id or, in any letter case, its name. */
export function findChain(chains: readonly Chain[], nameOrId: string | number): Chain | undefined {
  const wanted = String(nameOrId).toLowerCase();
  return chains.find((chain) => chain.slug === wanted || String(chain.id) === wanted);
}

/** Names on any other chain are kept on Ethereum. */
export function hasNameRegistry({ id }: Chain): boolean {
  return id === ETHEREUM.id || id === SEPOLIA_ID || id === SANDBOX_CHAIN_ID;
}
