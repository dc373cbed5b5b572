import { type Abi, type AbiFunction, type Address, zeroAddress } from 'viem';
import { isRead, signatureOf } from '../../abi/signature.ts';
import { addressBook } from '../../chain/address-book.ts';
import { sameAddress } from '../../chain/calls.ts';
import type { Connection } from '../../chain/connection.ts';
import { ask, askFor, firstValue, type Query } from '../../chain/query.ts';

export interface Reserve {
  asset: Address;
  aToken: Address;
  debtToken: Address;
}

/** What one deployment says of itself. Code is shared between clones, and none of this is. */
export interface Facts {
  name?: string;
  symbol?: string;
  decimals?: bigint;
  token0?: Address;
  token1?: Address;
  fee?: bigint;
  asset?: Address;
  underlying?: Address;
  reserves?: Reserve[];
  /** An Aave market's oracle, when it answers in dollars with eight decimals. */
  dollarOracle?: Address;
  /** The entries of small indexed getters such as `coins(uint256)`, by signature. */
  lists?: Record<string, unknown[]>;
}

/** The first words of Aave's ReserveData, which every V3 release returns in this order. */
export const RESERVE_DATA = 'uint256,uint128,uint128,uint128,uint128,uint128,uint40,uint16,address,address,address';

/** Curve pools have up to eight coins. A longer list is left to its query form. */
const MAX_LIST_LENGTH = 8;
const MAX_LISTS = 8;
/** Aave's own limit. */
const MAX_RESERVES = 128;

/** Asked before the ABI is known, to save a round trip. A template uses a fact only if the ABI has its getter. */
export async function readFacts(connection: Connection, to: Address): Promise<Facts> {
  const getter = (name: string, returns: string): Query => ({ to, fn: `${name}()`, returns });
  const { assets, provider, ...facts } = await askFor(connection, {
    name: getter('name', 'string'),
    symbol: getter('symbol', 'string'),
    decimals: getter('decimals', 'uint256'),
    token0: getter('token0', 'address'),
    token1: getter('token1', 'address'),
    fee: getter('fee', 'uint256'),
    asset: getter('asset', 'address'),
    underlying: getter('underlying', 'address'),
    assets: getter('getReservesList', 'address[]'),
    provider: getter('ADDRESSES_PROVIDER', 'address'),
  });
  if (!assets || !provider) return facts as Facts;
  const [reserves, dollarOracle] = await Promise.all([
    readReserves(connection, to, (assets as Address[]).slice(0, MAX_RESERVES)),
    readDollarOracle(connection, to, provider as Address),
  ]);
  return { ...(facts as Facts), reserves, dollarOracle };
}

async function readReserves(connection: Connection, to: Address, assets: Address[]): Promise<Reserve[]> {
  const queries = assets.map((asset) => ({ to, fn: 'getReserveData(address)', returns: RESERVE_DATA, args: [asset] }));
  const { answers } = await ask(connection, queries);
  return assets.map((asset, index) => {
    const values = answers[index]?.ok ? answers[index].values : [];
    return { asset, aToken: (values[8] ?? zeroAddress) as Address, debtToken: (values[10] ?? zeroAddress) as Address };
  });
}

async function readDollarOracle(
  connection: Connection,
  pool: Address,
  provider: Address,
): Promise<Address | undefined> {
  const book = addressBook(connection.chain.id);
  if (sameAddress(pool, book.aavePool)) return book.aaveOracle;
  const { oracle } = await askFor(connection, { oracle: { to: provider, fn: 'getPriceOracle()', returns: 'address' } });
  if (!oracle) return undefined;
  const to = oracle as Address;
  const { currency, unit } = await askFor(connection, {
    currency: { to, fn: 'BASE_CURRENCY()', returns: 'address' },
    unit: { to, fn: 'BASE_CURRENCY_UNIT()', returns: 'uint256' },
  });
  return currency === zeroAddress && unit === 10n ** 8n ? to : undefined;
}

/** A getter is a list when it answers from index 0 and then stops. A mapping never stops, and a conversion neither. */
export async function readLists(connection: Connection, to: Address, abi: Abi): Promise<Facts['lists']> {
  const getters = abi
    .filter((item): item is AbiFunction => item.type === 'function' && mayBeList(item))
    .sort((a, b) => Number(b.outputs[0]?.type === 'address') - Number(a.outputs[0]?.type === 'address'))
    .slice(0, MAX_LISTS);
  if (getters.length === 0) return {};
  const indexes = Array.from({ length: MAX_LIST_LENGTH + 1 }, (_, index) => BigInt(index));
  const { answers } = await ask(
    connection,
    getters.flatMap((fn) =>
      indexes.map((i) => ({ to, fn: signatureOf(fn), returns: fn.outputs[0]?.type ?? '', args: [i] })),
    ),
  );
  const lists = getters.map((fn, position) => {
    const entries = indexes.map((_, index) => firstValue(answers[position * indexes.length + index]));
    const hasEnded = (entry: unknown): boolean => entry === undefined || entry === zeroAddress;
    const length = entries.findIndex(hasEnded);
    return [
      signatureOf(fn),
      length > 0 && entries.slice(length).every(hasEnded) ? entries.slice(0, length) : [],
    ] as const;
  });
  return Object.fromEntries(lists.filter(([, entries]) => entries.length > 0));
}

function mayBeList(fn: AbiFunction): boolean {
  const [input, ...others] = fn.inputs;
  if (!isRead(fn) || !input || others.length > 0 || fn.outputs.length !== 1) return false;
  const isIndex = /^u?int\d+$/.test(input.type) && /^_?(|arg\d|i|n|idx|index)$/i.test(input.name ?? '');
  const isConversion = /^(convert|preview)|^observations$|^tickBitmap$/.test(fn.name);
  return isIndex && !isConversion && /^(address|u?int\d+|string|bytes32)$/.test(fn.outputs[0]?.type ?? '');
}
