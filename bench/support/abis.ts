import { type Abi, type Address, parseAbi } from 'viem';
import { SANDBOX_CHAIN_ID } from '../../src/chain/sandbox.ts';
import { askSourcify } from '../../src/contract/sources/sourcify.ts';

/** From the Sourcify that the sandbox serves beside its RPC. */
export async function verifiedAbi(rpc: string, address: Address): Promise<Abi> {
  const sourcify = new URL('sourcify', rpc).href;
  const verified = await askSourcify(sourcify, SANDBOX_CHAIN_ID, address, AbortSignal.timeout(10_000));
  if (!verified) throw new Error(`The sandbox has no ABI for ${address}.`);
  return verified.abi;
}

/** Equal shares of getters, look-ups, plain writes and writes that take a struct. */
export function syntheticAbi(functions: number): Abi {
  const signatures: string[] = Array.from({ length: functions / 4 }, (_, index) => [
    `function total${index}() view returns (uint256)`,
    `function position${index}(uint256 id) view returns (address owner, uint128 shares)`,
    `function deposit${index}(address token, uint256 amount, address receiver)`,
    `function route${index}((address tokenIn, uint256 amountIn, uint256 deadline) order, bytes data) payable`,
  ]).flat();
  return parseAbi(signatures);
}
