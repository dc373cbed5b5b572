import { type Address, createClient, custom } from 'viem';
import { getEnsAddress, normalize } from 'viem/ens';
import { messageOf, SanctumError } from '../base/error.ts';
import type { Connection } from './connection.ts';

const UNIVERSAL_RESOLVER: Address = '0xeeeeeeee14d718c2b47d9923deab1335e144eeee';

/** The address of exactly this name. `registry` is the chain that holds ENS: Ethereum, a testnet or the sandbox. */
export async function resolveName(registry: Connection, name: string): Promise<Address> {
  let normal: string;
  try {
    normal = normalize(name);
  } catch (error) {
    throw new SanctumError('invalid_name', `"${name}" is not a valid ENS name: ${messageOf(error)}.`);
  }
  const client = createClient({ transport: custom(registry.rpc, { retryCount: 0 }) });
  const address = await getEnsAddress(client, { name: normal, universalResolverAddress: UNIVERSAL_RESOLVER }).catch(
    (cause) => {
      throw new SanctumError('name_lookup_failed', `${normal} could not be looked up on ${registry.chain.name}.`, {
        cause,
      });
    },
  );
  if (!address) throw new SanctumError('name_not_found', `${normal} has no address on ${registry.chain.name}.`);
  return address;
}
