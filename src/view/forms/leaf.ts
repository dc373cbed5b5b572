// One field's text becomes its value, by what the parameter means.
import type { AbiParameter, Address } from 'viem';
import { looksLikeName } from '../../abi/address.ts';
import { parseAmount } from '../../abi/amount.ts';
import { parseDuration, parseTime } from '../../abi/time.ts';
import { parseLeaf } from '../../abi/value.ts';
import { sameAddress } from '../../chain/calls.ts';
import { listedTokens } from '../../chain/tokens.ts';
import { parseSlippage } from '../../playbook/resolve.ts';
import { findToken, MAX_UINT256 } from '../../schema/format.ts';
import { ACCOUNT, type FormParam, type Token } from '../../schema/schema.ts';
import { positionOf, resolveTokenPath } from '../../schema/token-path.ts';
import type { Field } from './fields.ts';

/** An ENS name to resolve, or an address whose symbol and decimals are needed. */
export type Lookup = `name:${string}` | `token:${string}`;

/** A name's address, or an address's token. `token` is missing when the address does not answer as one. */
export type Found = { address?: Address; token?: Token } | { error: string };

export interface FormContext {
  chainId: number;
  /** The contract that the form belongs to. */
  address: Address | undefined;
  account: Address | undefined;
  tokens: readonly Token[];
  native: string;
  /** The chain's clock, in seconds. */
  now: bigint;
  found: Readonly<Record<Lookup, Found | undefined>>;
}

/** The unit that an amount is typed in. The native currency has no address. */
export type AmountUnit = Omit<Token, 'address'> & { address?: Address };

/** Typed into an amount whose contract understands "everything". */
export const EVERYTHING = 'max';
const NATIVE_PLACEHOLDER = '0xeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee';

/** Nothing when the token is unknown: the amount is then in base units. It throws while the token is still to be chosen. */
export function unitOf(
  field: Field,
  params: readonly FormParam[],
  values: readonly unknown[],
  context: FormContext,
): AmountUnit | undefined {
  const { format, token, tokenPath, nativeAddresses = [] } = field.param.meaning;
  const native = { symbol: context.native, decimals: 18 };
  if (format === 'amount') return native;
  if (format !== 'tokenAmount') return undefined;
  if (token || !tokenPath || tokenPath === '@.to')
    return findToken(context.tokens, token ?? (tokenPath && context.address));

  const index = positionOf(params, tokenPath);
  const chosen = params[index]?.choices?.find((choice) => sameAddress(choice.value, String(values[index])))?.token;
  // An index that no choice covers selects a token that is not known.
  if (params[index]?.choices && params[index].abi_type !== 'address' && values[index] !== undefined && !chosen)
    return undefined;
  const address = chosen ?? resolveTokenPath(tokenPath, params, values, field.path);
  // Read as base units for now, the same text would mean a million times more once the token is filled in.
  if (!address) return refuseUntil(field, 'Choose its token first.');
  if ([NATIVE_PLACEHOLDER, ...nativeAddresses].some((other) => sameAddress(other, address))) return native;
  const known = findToken([...context.tokens, ...listedTokens(context.chainId)], address);
  if (known) return known;
  field.lookup = `token:${address}`;
  const found = context.found[field.lookup] ?? { error: 'Looking up the token…' };
  return 'error' in found ? refuseUntil(field, found.error) : found.token;
}

export function isBlank({ draft }: Field): boolean {
  return typeof draft === 'string' && draft.trim() === '';
}

function refuseUntil(field: Field, reason: string): undefined {
  if (field.param.role === 'minimum' && isBlank(field)) return undefined;
  throw new Error(reason);
}

export function readLeaf(field: Field, abiParam: AbiParameter, context: FormContext): unknown {
  const { param, unit } = field;
  const { meaning } = param;
  const text = field.draft as string;
  const inRange = (value: bigint): unknown => parseLeaf(abiParam, String(value));

  if (param.role === 'minimum' && isBlank(field)) return undefined;
  if (param.default === ACCOUNT && isBlank(field)) {
    if (!context.account) throw new Error('Connect a wallet, or type an address.');
    return context.account;
  }
  if (isBlank(field) && !/^(string|bytes)$/.test(param.abi_type)) throw new Error('Fill this in.');
  if (param.abi_type === 'address') return readAddress(field, abiParam, context);
  if (!/^u?int/.test(param.abi_type)) return parseLeaf(abiParam, text);

  if (param.role === 'slippage') return parseSlippage(text);
  if (param.accepts_max && text.trim().toLowerCase() === EVERYTHING) return MAX_UINT256;
  const decimals = unit?.decimals ?? (meaning.format === 'unit' ? meaning.decimals : undefined);
  if (decimals !== undefined) {
    const [, sign, size = ''] =
      /^\s*(-?)(.*?)\s*$/s.exec(meaning.base === '%' ? text.replace(/%\s*$/, '') : text) ?? [];
    return inRange(
      param.abi_type.startsWith('int') && sign ? -parseAmount(size, decimals) : parseAmount(sign + size, decimals),
    );
  }
  if (meaning.format === 'date') return inRange(parseTime(text, context.now));
  return meaning.format === 'duration' ? inRange(parseDuration(text)) : parseLeaf(abiParam, text);
}

function readAddress(field: Field, abiParam: AbiParameter, context: FormContext): unknown {
  const text = (field.draft as string).trim();
  // A symbol means a listed token and nothing else, since any contract can claim one.
  const listed =
    field.param.meaning.isToken &&
    listedTokens(context.chainId).find(({ symbol }) => symbol.toUpperCase() === text.toUpperCase());
  if (listed) return listed.address;
  if (!looksLikeName(text)) return parseLeaf(abiParam, text);
  field.lookup = `name:${text}`;
  const found = context.found[field.lookup] ?? { error: 'Looking up the name…' };
  if ('error' in found) throw new Error(found.error);
  return found.address;
}
