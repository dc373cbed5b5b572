import { type Address, createClient, custom, getAddress, isAddress } from 'viem';
import { getEnsAddress, getEnsName, normalize, toCoinType } from 'viem/ens';
import { messageOf, SanctumError } from '../base/error.ts';
import type { Chain } from './chains.ts';
import type { Connection } from './connection.ts';

const UNIVERSAL_RESOLVER: Address = '0xeeeeeeee14d718c2b47d9923deab1335e144eeee';

/**
 * The address that exactly this name has on `chain`. `registry` is the chain that holds ENS. A name's Ethereum address
 * is never used on another chain: a contract wallet may not exist there, and what is sent to it would be lost.
 */
export async function resolveName(
  registry: Connection,
  name: string,
  chain: Chain,
  { allowsGateways = true } = {},
): Promise<Address> {
  let normal: string;
  try {
    normal = normalize(name.trim());
  } catch (error) {
    throw new SanctumError('invalid_name', `"${name}" is not a valid ENS name: ${messageOf(error)}.`);
  }
  const client = createClient({
    ccipRead: allowsGateways ? undefined : false,
    transport: custom(registry.rpc, { retryCount: 0 }),
  });
  const coinType = chain.id === registry.chain.id ? undefined : toCoinType(chain.id);
  const address = await getEnsAddress(client, {
    name: normal,
    coinType,
    universalResolverAddress: UNIVERSAL_RESOLVER,
  }).catch((cause) => {
    throw new SanctumError('name_lookup_failed', `${normal} could not be looked up on ${registry.chain.name}.`, {
      cause,
    });
  });
  if (!address || !isAddress(address, { strict: false }))
    throw new SanctumError('name_not_found', `${normal} has no address for ${chain.name}.`);
  return getAddress(address);
}

/** The name that an address goes by. The resolver checks that the name also points back at the address. */
export async function primaryName({ rpc }: Connection, address: Address): Promise<string | undefined> {
  // Off-chain gateways are not asked: any contract on show could then make this page contact a server of its choosing.
  const client = createClient({ ccipRead: false, transport: custom(rpc, { retryCount: 0 }) });
  try {
    const name = await getEnsName(client, { address, universalResolverAddress: UNIVERSAL_RESOLVER });
    return name && name === normalize(name) ? name : undefined;
  } catch {
    return undefined;
  }
}
