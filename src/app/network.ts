// Settings become chains, connections, services and the active account.
import type { Address } from 'viem';
import { sameAddress } from '../chain/calls.ts';
import { type Chain, ETHEREUM, findChain, hasNameRegistry, LIVE_CHAINS, sandboxChain } from '../chain/chains.ts';
import { type Connection, connect } from '../chain/connection.ts';
import { SANDBOX_CHAIN_ID, SANDBOX_WALLET } from '../chain/sandbox.ts';
import type { Services } from '../contract/contract.ts';
import { ETHERSCAN_URL, PUBLIC_SERVICES } from '../contract/services.ts';
import type { Settings } from '../screens/settings.ts';
import { settings } from './storage/settings.ts';

export interface Account {
  kind: 'sandbox' | 'wallet' | 'watch';
  address: Address;
}

/** `sanctum` announces its sandbox in the page. A plain file server has none. */
const sandboxPath = document.querySelector<HTMLMetaElement>('meta[name="sanctum-sandbox"]')?.content;
const sandboxUrl = sandboxPath && new URL(sandboxPath, location.href).href;
const connections = new Map<string, Connection>();

export function chainsOf({ endpoints, chains }: Settings): Chain[] {
  const builtIn = [...(sandboxUrl ? [sandboxChain(`${sandboxUrl}/rpc`)] : []), ...LIVE_CHAINS];
  const added = chains.filter((chain) => !findChain(builtIn, chain.id));
  return [...builtIn, ...added].map((chain) => ({
    ...chain,
    rpc: endpoints[chain.id]?.rpc || chain.rpc,
    ws: endpoints[chain.id]?.ws || undefined,
  }));
}

/** The chain that a route names, or the one last chosen when it names none. */
export function chainFor(current: Settings, name: string | undefined): Chain | undefined {
  const chains = chainsOf(current);
  return name ? findChain(chains, name) : (findChain(chains, current.chain ?? '') ?? chains[0]);
}

/** One connection for each endpoint, since it learns what that endpoint allows. */
export function connectionTo(chain: Chain): Connection {
  const key = JSON.stringify(chain);
  return connections.get(key) ?? (connections.set(key, connect(chain)).get(key) as Connection);
}

/** On the sandbox, nothing outside is contacted. */
export function servicesFor(chain: Chain, { etherscanKey }: Settings): Services {
  if (chain.id === SANDBOX_CHAIN_ID)
    return sandboxUrl ? { sourcify: `${sandboxUrl}/sourcify`, signatures: `${sandboxUrl}/signatures` } : {};
  return { ...PUBLIC_SERVICES, etherscan: etherscanKey ? { url: ETHERSCAN_URL, key: etherscanKey } : undefined };
}

/** The sandbox wallet's key is public, so on any other chain it is no account. */
export function accountOn(chain: Chain, { account }: Settings): Account | undefined {
  if (chain.id === SANDBOX_CHAIN_ID) return account ?? { kind: 'sandbox', address: SANDBOX_WALLET };
  return sameAddress(account?.address, SANDBOX_WALLET) ? undefined : account;
}

export async function resolveNameOn(chain: Chain, name: string): Promise<Address> {
  const registry = hasNameRegistry(chain) ? chain : (chainFor(settings.getState(), ETHEREUM.slug) ?? ETHEREUM);
  const { resolveName } = await import('../chain/ens.ts');
  return resolveName(connectionTo(registry), name, chain);
}
