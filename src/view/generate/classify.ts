import type { Address, Hex } from 'viem';
import { addressBook } from '../../chain/address-book.ts';
import { sameAddress } from '../../chain/calls.ts';
import { v2PairAddress, v3PoolAddress } from '../../chain/pool-address.ts';
import type { Family, ViewSchema } from '../../schema/schema.ts';
import { type Facts, poolFacts } from './facts.ts';

interface Deployment {
  chainId: number;
  address: Address;
  codeHash?: Hex;
}

export interface Classification {
  family: Family;
  by: ViewSchema['classified_by'];
  /** The protocol's own factory made this contract. Matching code does not show that: anyone can deploy it. */
  isConfirmed: boolean;
}

/** Runtime code that is the same in every deployment. A V3 pool's is not, since it holds its tokens. */
const FAMILY_BY_CODE_HASH: Record<Hex, Family> = {
  '0x5b83bdbcc56b2e630f2807bbadd2b0c21619108066b92a58de081261089e9ce5': 'UniswapV2Pool',
};

/** Tried from the top. Each pattern must match one signature. */
const FINGERPRINTS: readonly [Family, RegExp[]][] = [
  ['UniswapV2Pool', [/^swap\(uint256,uint256,address,bytes\)/, /^getReserves\(\)/, /^token0\(\)/, /^token1\(\)/]],
  ['UniswapV3Pool', [/^swap\(address,bool,int256,uint160,bytes\)/, /^slot0\(\)/, /^token0\(\)/, /^token1\(\)/]],
  ['UniswapV4Pool', [/^unlock\(bytes\)/, /^swap\(\(address,address,uint24,int24,address\)/, /^modifyLiquidity\(/]],
  ['AaveV3Market', [/^supply\(address,uint256,address,uint16\)/, /^borrow\(/, /^liquidationCall\(/]],
  ['CompoundMarket', [/^mint\((uint256)?\)/, /^redeem\(uint256\)/, /^borrow\(uint256\)/, /^liquidateBorrow\(/]],
  ['CurvePool', [/^exchange\(u?int\d+,u?int\d+,/, /^add_liquidity\(/, /^get_dy\(/]],
  [
    'ERC4626Vault',
    [/^deposit\(uint256,address\)/, /^withdraw\(uint256,address,address\)/, /^convertToAssets\(uint256\)/],
  ],
  [
    'DEX_GENERIC',
    [
      /^(swap|exchange)(?![Ff]ee|Rate|Enabled|Token)/,
      /^\w*([Pp]rice|[Rr]eserves|[Qq]uote|AmountsOut|AmountOut|globalState|slot0)/,
    ],
  ],
  ['LENDING_GENERIC', [/^(deposit|supply)/, /^withdraw/, /^borrow/, /^repay/]],
];

/** By bytecode hash, then by confirmed factory, then by selectors. */
export function classify(signatures: readonly string[], facts: Facts, deployment?: Deployment): Classification {
  const byFactory = deployment && confirmedFamily(deployment, facts);
  const isConfirmed = byFactory !== undefined;
  const byCode = deployment?.codeHash && FAMILY_BY_CODE_HASH[deployment.codeHash];
  if (byCode) return { family: byCode, by: 'bytecode', isConfirmed };
  if (byFactory) return { family: byFactory, by: 'factory', isConfirmed };
  const match = FINGERPRINTS.find(([, patterns]) =>
    patterns.every((pattern) => signatures.some((signature) => pattern.test(signature))),
  );
  return { family: match?.[0] ?? 'UNKNOWN', by: 'selectors', isConfirmed };
}

/** Only the factory can put code at its CREATE2 address, so the address is the proof. `factory()` is never asked. */
function confirmedFamily(deployment: Deployment, facts: Facts): Family | undefined {
  const book = addressBook(deployment.chainId);
  if (sameAddress(deployment.address, book.aavePool)) return 'AaveV3Market';
  const { token0, token1, fee } = poolFacts(facts);
  if (!token0 || !token1) return undefined;
  if (sameAddress(v2PairAddress(deployment.chainId, token0, token1), deployment.address)) return 'UniswapV2Pool';
  const isV3 =
    fee !== undefined && sameAddress(v3PoolAddress(deployment.chainId, token0, token1, fee), deployment.address);
  return isV3 ? 'UniswapV3Pool' : undefined;
}
