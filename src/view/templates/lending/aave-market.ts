import { type Address, zeroAddress } from 'viem';
import { addressBook } from '../../../chain/address-book.ts';
import { ORACLE_DECIMALS } from '../../../chain/prices.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { reserveAssets } from '../../generate/facts.ts';
import { addressFact, addressFrom } from '../kit/reads.ts';
import { dollarsPerUnit } from '../parts.ts';

export interface Reserve {
  asset: Address;
  aToken: Address;
  debtToken: Address;
}

/** The first words of Aave's ReserveData, which every V3 release returns in this order. */
export const RESERVE_DATA = 'uint256,uint128,uint128,uint128,uint128,uint128,uint40,uint16,address,address,address';

export function reservesOf(draft: SchemaDraft): Reserve[] {
  return reserveAssets(draft.known.facts).map((asset) => {
    const data = draft.fact({ fn: 'getReserveData(address)', returns: RESERVE_DATA, args: [asset] }) as Address[];
    return { asset, aToken: data[8] ?? zeroAddress, debtToken: data[10] ?? zeroAddress };
  });
}

/** The market's oracle, when it answers in dollars with eight decimals. */
export function dollarOracleOf(draft: SchemaDraft): Address | undefined {
  const { contract, isConfirmed } = draft.subject;
  if (contract && isConfirmed) return addressBook(contract.chainId).aaveOracle;
  const provider = addressFrom(draft, 'ADDRESSES_PROVIDER');
  const to = provider && addressFact(draft, { to: provider, fn: 'getPriceOracle()' });
  if (!to) return undefined;
  const [currency] = draft.fact({ to, fn: 'BASE_CURRENCY()', returns: 'address' });
  const [unit] = draft.fact({ to, fn: 'BASE_CURRENCY_UNIT()', returns: 'uint256' });
  if (currency === zeroAddress && unit === 10n ** BigInt(ORACLE_DECIMALS)) return to;
  // While those are on their way, so are the prices, which spares a round if they turn out to be in dollars.
  if (draft.wanted[`${to}.BASE_CURRENCY()`])
    for (const asset of reserveAssets(draft.known.facts)) dollarsPerUnit(draft, asset, to);
  return undefined;
}
