// Where Uniswap's factories put their pools. Tokens are given in the pool's own order.
import { type Address, encodeAbiParameters, getCreate2Address, type Hex, keccak256 } from 'viem';
import { addressBook } from './address-book.ts';

const V2_INIT_CODE_HASH = '0x96e8ac4277198ff8b6f785478aa9a39f403cb768dd02cbee326c3e7da348845f';
const V3_INIT_CODE_HASH = '0xe34f199b19b2b4f47f68442619d555527d244f78a3297ea89325f843f87b8b54';

export function v2PairAddress(chainId: number, token0: Address, token1: Address): Address | undefined {
  return madeBy(addressBook(chainId).uniswapV2Factory, `${token0}${token1.slice(2)}`, V2_INIT_CODE_HASH);
}

export function v3PoolAddress(chainId: number, token0: Address, token1: Address, fee: bigint): Address | undefined {
  const key = encodeAbiParameters(
    [{ type: 'address' }, { type: 'address' }, { type: 'uint256' }],
    [token0, token1, fee],
  );
  return madeBy(addressBook(chainId).uniswapV3Factory, key, V3_INIT_CODE_HASH);
}

function madeBy(from: Address | undefined, key: Hex, bytecodeHash: Hex): Address | undefined {
  return from && getCreate2Address({ from, salt: keccak256(key), bytecodeHash });
}
