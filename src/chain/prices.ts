import type { Address } from 'viem';
import { type Ratio, ratio } from '../schema/ratio.ts';
import { addressBook } from './address-book.ts';
import type { Connection } from './connection.ts';
import { ask, firstValue } from './query.ts';

export const ORACLE_DECIMALS = 8;

/** Dollars for one whole token, from Aave's oracle. A token that it does not price is left out. */
export async function readPrices(connection: Connection, tokens: readonly Address[]): Promise<Map<string, Ratio>> {
  const to = addressBook(connection.chain.id).aaveOracle;
  if (!to) return new Map();
  const queries = tokens.map((token) => ({ to, fn: 'getAssetPrice(address)', returns: 'uint256', args: [token] }));
  const { answers } = await ask(connection, queries);
  return new Map(
    tokens.flatMap((token, index) => {
      const price = firstValue(answers[index]);
      return typeof price === 'bigint' && price > 0n
        ? [[token.toLowerCase(), ratio(price, 10n ** BigInt(ORACLE_DECIMALS))]]
        : [];
    }),
  );
}
