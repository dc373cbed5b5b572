import { type Address, type Hex, toEventSelector } from 'viem';
import { addressBook } from '../chain/address-book.ts';
import { shortAddress } from '../schema/format.ts';
import type { Find } from './find.ts';
import { lower, type WireLog } from './wire.ts';

type Pool = NonNullable<Find['pool']>;

export interface Factory {
  protocol: string;
  topic: Hex;
  /** Which word of the event's data is the new contract. */
  childAt: number;
}

const V2: Factory = {
  protocol: 'Uniswap V2',
  topic: toEventSelector('PairCreated(address,address,address,uint256)'),
  childAt: 0,
};
const V3: Factory = {
  protocol: 'Uniswap V3',
  topic: toEventSelector('PoolCreated(address,address,uint24,int24,address)'),
  childAt: 1,
};

/** Any contract can emit `PoolCreated`, so only the address book's factories are believed. */
export function factoriesOf(chainId: number): Map<Address, Factory> {
  const { uniswapV2Factory, uniswapV3Factory } = addressBook(chainId);
  const factories = new Map<Address, Factory>();
  if (uniswapV2Factory) factories.set(lower(uniswapV2Factory), V2);
  if (uniswapV3Factory) factories.set(lower(uniswapV3Factory), V3);
  return factories;
}

export function createdBy(
  factories: ReadonlyMap<Address, Factory>,
  { address, topics, data }: WireLog,
): { address: Address; pool: Pool } | undefined {
  const factory = factories.get(lower(address));
  const [topic, first, second, fee] = topics;
  if (!factory || topic !== factory.topic || !first || !second || data.length !== 2 + 2 * 64) return undefined;
  return {
    address: addressIn(data.slice(0, 2 + (factory.childAt + 1) * 64)),
    pool: { protocol: factory.protocol, tokens: [addressIn(first), addressIn(second)], fee: fee && Number(fee) },
  };
}

export function poolName({ tokens, fee }: Pool, symbols: ReadonlyMap<Address, string>): string {
  const pair = tokens.map((token) => symbols.get(token) ?? shortAddress(token)).join('/');
  return fee === undefined ? pair : `${pair} ${fee / 10_000}%`;
}

export function addressIn(word: string): Address {
  return lower(`0x${word.slice(-40)}`);
}
