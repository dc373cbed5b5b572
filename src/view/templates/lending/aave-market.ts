import { type Address, zeroAddress } from 'viem';
import { addressBook } from '../../../chain/address-book.ts';
import { ORACLE_DECIMALS } from '../../../chain/prices.ts';
import type { Expr } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { reserveAssets } from '../../generate/facts.ts';
import { addressFact, addressFrom } from '../kit/reads.ts';
import { dollarsPerUnit } from '../parts.ts';

export interface Reserve {
  asset: Address;
  aToken: Address;
  debtToken: Address;
  /** Only V2 still lends at a stable rate. */
  stableDebtToken?: Address;
  /** Yearly, with 27 decimals. */
  supplyRate: Expr;
  borrowRate: Expr;
}

/** The first words of Aave's ReserveData, which every V3 release returns in this order. */
const V3_DATA = 'uint256,uint128,uint128,uint128,uint128,uint128,uint40,uint16,address,address,address';
/** V2 has both indexes before the rates, and the id after the tokens. */
const V2_DATA = 'uint256,uint128,uint128,uint128,uint128,uint128,uint40,address,address,address';

/** By the getter that V3 renamed. Some forks of V2 have added V3's `supply`. */
export function isV2(draft: SchemaDraft): boolean {
  return draft.has('getAddressesProvider()') && !draft.has('ADDRESSES_PROVIDER()');
}

export function reservesOf(draft: SchemaDraft): Reserve[] {
  const isOld = isV2(draft);
  const assets = reserveAssets(draft.known.facts).filter((asset) => asset !== zeroAddress);
  return assets.map((asset) => {
    const read = { fn: 'getReserveData(address)', returns: isOld ? V2_DATA : V3_DATA, args: [asset] };
    const [aToken = zeroAddress, stable, debtToken = zeroAddress] = draft.fact(read).slice(-3) as Address[];
    const [supplyRate, borrowRate] = [draft.read(read, isOld ? 3 : 2), draft.read(read, 4)];
    return {
      asset,
      aToken,
      debtToken,
      stableDebtToken: isOld && stable !== zeroAddress ? stable : undefined,
      supplyRate,
      borrowRate,
    };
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
