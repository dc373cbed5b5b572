// A chain made of tables, for shapes whose real code is in neither the sandbox nor the recordings.
import {
  type AbiFunction,
  type Address,
  decodeFunctionData,
  encodeAbiParameters,
  parseAbiItem,
  toFunctionSelector,
  zeroHash,
} from 'viem';
import { type Call, MULTICALL3, type Outcome } from '../src/chain/calls.ts';
import { customChain } from '../src/chain/chains.ts';
import { connect } from '../src/chain/connection.ts';
import { type OpenedView, viewOf } from '../src/view/open.ts';

/** Solidity declarations without `function`, each with its answer or a function that gives it. Undefined reverts. */
export type Imitation = Record<string, unknown>;

export const NOW = 1_800_000_000n;
export const [SUBJECT, USER, SIX, EIGHTEEN] = ['1', '2', '3', '4'].map((digit) => `0x${digit.repeat(40)}`) as [
  Address,
  Address,
  Address,
  Address,
];

export function token(symbol: string, decimals: number, balances: Record<Address, bigint> = {}): Imitation {
  return {
    'symbol() view returns (string)': symbol,
    'decimals() view returns (uint8)': decimals,
    'totalSupply() view returns (uint256)': Object.values(balances).reduce((sum, balance) => sum + balance, 0n),
    'balanceOf(address) view returns (uint256)': (holder: Address) => balances[holder] ?? 0n,
    'transfer(address to, uint256 amount) returns (bool)': undefined,
    'allowance(address, address) view returns (uint256)': 0n,
  };
}

function itemOf(declaration: string): AbiFunction {
  return parseAbiItem(declaration.startsWith('event ') ? declaration : `function ${declaration}`) as AbiFunction;
}

export async function openImitation(
  subject: Imitation,
  others: Record<Address, Imitation> = {},
  { chainId = 999 }: { chainId?: number } = {},
): Promise<OpenedView> {
  const contracts: Record<string, Imitation> = {
    [SIX]: token('SIX', 6),
    [EIGHTEEN]: token('TEEN', 18),
    [MULTICALL3]: {
      'getCurrentBlockTimestamp() view returns (uint256)': NOW,
      'getEthBalance(address) view returns (uint256)': 10n ** 18n,
    },
    ...others,
    [SUBJECT]: subject,
  };
  const answer = ({ to, data }: Call): Outcome => {
    for (const [declaration, given] of Object.entries(contracts[to] ?? {})) {
      const fn = itemOf(declaration);
      if (fn.type !== 'function' || !data.startsWith(toFunctionSelector(fn))) continue;
      const value =
        typeof given === 'function' ? given(...(decodeFunctionData({ abi: [fn], data }).args ?? [])) : given;
      if (value !== undefined)
        return { ok: true, data: encodeAbiParameters(fn.outputs, fn.outputs.length > 1 ? value : [value]) };
    }
    return { ok: false, data: '0x' };
  };
  const read = async (calls: readonly Call[]) => ({
    block: { number: 1n, timestamp: NOW },
    outcomes: calls.map(answer),
  });
  const connection = { ...connect(customChain(chainId, 'unused:')), read };
  const contract = {
    ...{
      chainId,
      address: SUBJECT,
      abi: Object.keys(subject).map(itemOf),
      abiSource: 'sourcify' as const,
      guesses: {},
    },
    ...{ codeHash: zeroHash, fingerprint: zeroHash, hops: [], pointers: [], notes: [] },
    ...{ isDelegatedAccount: false, isProvisional: false },
  };
  return viewOf(connection, contract, USER);
}
