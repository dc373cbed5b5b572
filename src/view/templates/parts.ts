// Pieces that Uniswap's templates use too. Those that only the others use are in kit/, which loads with them.
import type { Address } from 'viem';
import { addressBook } from '../../chain/address-book.ts';
import { ORACLE_DECIMALS } from '../../chain/prices.ts';
import { div, mul, nonzero, pow10 } from '../../schema/expr.ts';
import { shortAddress } from '../../schema/format.ts';
import { EVENT, type Expr, type FormParam, type Unit } from '../../schema/schema.ts';
import type { SchemaDraft } from '../generate/draft.ts';

export const PRICED_BY_AAVE = "Priced by Aave's oracle, which knows only the assets that Aave lists.";

export function inToken(token: Address | undefined): Unit {
  return { format: 'Token', token };
}

export function symbolOf(draft: SchemaDraft, token: Address | undefined, fallback = 'Token'): string {
  return draft.token(token)?.symbol ?? (token ? shortAddress(token) : fallback);
}

export function eventValue(index: number): Expr {
  return { read: EVENT, at: [index] };
}

function chainOracle(draft: SchemaDraft): Address | undefined {
  return draft.schema.contract && addressBook(draft.schema.contract.chain_id).aaveOracle;
}

/** Dollars for one base unit, or nothing when the chain has no oracle or the token no decimals. */
export function dollarsPerUnit(
  draft: SchemaDraft,
  token: Address | undefined,
  oracle = chainOracle(draft),
): Expr | undefined {
  if (!oracle || !token) return undefined;
  // The read is made even before the decimals are known, so that learning them needs no second round of values.
  const price = draft.read({ to: oracle, fn: 'getAssetPrice(address)', returns: 'uint256', args: [token] });
  const decimals = draft.token(token)?.decimals;
  return decimals === undefined ? undefined : div(nonzero(price), pow10(decimals + ORACLE_DECIMALS));
}

export function dollars(
  draft: SchemaDraft,
  amount: Expr,
  token: Address | undefined,
  oracle?: Address,
): Expr | undefined {
  const rate = dollarsPerUnit(draft, token, oracle);
  return rate && mul(amount, rate);
}

/** An amount of a fixed token, or of the contract's own. */
export function amountOf(
  token: Address | '@.to' | undefined,
  label: string,
  rest?: Partial<FormParam>,
): Partial<FormParam> {
  const which = token === '@.to' ? { tokenPath: token } : { token };
  return { label, meaning: { format: 'tokenAmount', ...which, evidence: 'template' }, ...rest };
}

export function limitOf(label: string, token: Address | undefined, most: Expr): Pick<FormParam, 'limit'> {
  return { limit: token && { label, by_token: { [token]: most } } };
}
