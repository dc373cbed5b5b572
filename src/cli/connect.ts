import type { Address } from 'viem';
import { looksLikeName, parseAddress } from '../abi/address.ts';
import { SanctumError } from '../base/error.ts';
import {
  type Chain,
  customChain,
  ETHEREUM,
  findChain,
  hasNameRegistry,
  LIVE_CHAINS,
  sandboxChain,
} from '../chain/chains.ts';
import { type Connection, connect, readChainId } from '../chain/connection.ts';
import { createRpc } from '../chain/rpc.ts';
import { SANDBOX_CHAIN_ID } from '../chain/sandbox.ts';
import type { Services } from '../contract/contract.ts';
import { ETHERSCAN_URL, PUBLIC_SERVICES } from '../contract/services.ts';
import { DEFAULT_APP_PORT } from '../server/ports.ts';

export interface NetworkOptions {
  chainId?: string;
  rpc?: string;
  offline?: boolean;
}

export interface Network {
  connection: Connection;
  services: Services;
  /** An address, or the one that an ENS name has on this chain. */
  resolve(target: string): Promise<Address>;
}

const APP_SANDBOX = sandboxChain(`http://127.0.0.1:${DEFAULT_APP_PORT}/sandbox/rpc`);

export async function openNetwork(options: NetworkOptions): Promise<Network> {
  const connection = connect(await chainOf(options));
  const { chain } = connection;
  async function resolve(target: string): Promise<Address> {
    if (!looksLikeName(target)) return parseAddress(target);
    const hasOwnRegistry = hasNameRegistry(chain);
    if (!hasOwnRegistry && options.offline)
      throw new SanctumError(
        'offline',
        `${target} is looked up on Ethereum, which --offline rules out. Give the address.`,
      );
    const { resolveName } = await import('../chain/ens.ts');
    return resolveName(hasOwnRegistry ? connection : connect(ETHEREUM), target, chain, {
      allowsGateways: !options.offline,
    });
  }
  return { connection, services: servicesFor(chain, options), resolve };
}

async function chainOf({ chainId, rpc, offline }: NetworkOptions): Promise<Chain> {
  const known = [...LIVE_CHAINS, APP_SANDBOX];
  const named = chainId === undefined ? undefined : findChain(known, chainId);
  if (rpc === undefined) {
    if (offline) throw new SanctumError('usage', 'With --offline, an address needs --rpc URL.');
    if (chainId !== undefined && !named)
      throw new SanctumError('usage', `Chain ${chainId} is not built in. Give its endpoint with --rpc URL.`);
    return named ?? ETHEREUM;
  }
  if (!/^https?:\/\//i.test(rpc) || !URL.canParse(rpc))
    throw new SanctumError('usage', '--rpc must be an http:// or https:// URL.');
  const id = await readChainId(createRpc(rpc));
  if (chainId !== undefined && (named?.id ?? Number(chainId)) !== id) {
    throw new SanctumError('wrong_chain', `The RPC endpoint is on chain ${id}, not on ${chainId}.`);
  }
  return { ...(findChain(known, id) ?? customChain(id, rpc)), rpc };
}

/** A sandbox serves its ABIs beside its RPC, so asking it contacts nothing else. */
function servicesFor(chain: Chain, { offline }: NetworkOptions): Services {
  if (chain.id === SANDBOX_CHAIN_ID) {
    const { origin, pathname } = new URL(chain.rpc);
    const base = origin + pathname.replace(/\/(rpc)?\/?$/, '');
    return { sourcify: `${base}/sourcify`, signatures: `${base}/signatures` };
  }
  const key = process.env.ETHERSCAN_API_KEY;
  return offline ? {} : { ...PUBLIC_SERVICES, etherscan: key ? { url: ETHERSCAN_URL, key } : undefined };
}
