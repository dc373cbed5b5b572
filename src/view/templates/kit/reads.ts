// Finding a contract's figures under any of their usual names. `names` are parted by spaces, and the first found wins.
import { type Address, zeroAddress } from 'viem';
import { isRead } from '../../../abi/signature.ts';
import { MULTICALL3 } from '../../../chain/calls.ts';
import { div, pow10 } from '../../../schema/expr.ts';
import { ACCOUNT, type Expr, type Read } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { membersIn } from '../../generate/getters.ts';
import { returnsOf } from '../../generate/outputs.ts';

export const SECONDS_PER_DAY = 86_400;
export const SECONDS_PER_YEAR = 31_536_000;
/** As a time this is in 2001. No chain has as many blocks. */
export const FIRST_TIMESTAMP = 10 ** 9;

/** The signature of a read with one output of this type. Types that were recovered from bytecode are only guesses. */
export function getterOf(draft: SchemaDraft, names: string, inputs = '', type = /^u?int\d+$/): string | undefined {
  return names
    .split(' ')
    .map((name) => `${name}(${inputs})`)
    .find((signature) => {
      const fn = draft.subject.find(signature);
      if (!fn || !isRead(fn)) return false;
      return draft.subject.contract?.abiSource === 'bytecode' || type.test(returnsOf(fn));
    });
}

export function number(draft: SchemaDraft, names: string): Expr | undefined {
  const getter = getterOf(draft, names);
  return getter ? draft.own(getter) : undefined;
}

/** A number that is kept for each account. */
export function yours(draft: SchemaDraft, names: string): Expr | undefined {
  const getter = getterOf(draft, names, 'address');
  return getter ? draft.own(getter, ACCOUNT) : undefined;
}

export function other(draft: SchemaDraft, names: string, type: 'string' | 'bool' | 'address'): Expr | undefined {
  const fn = getterOf(draft, names, '', new RegExp(`^${type}$`));
  return fn ? draft.read({ fn, returns: type }) : undefined;
}

/** The output, or the struct's member, that has such a name. Forks reorder them. */
export function named(draft: SchemaDraft, signature: string, name: RegExp, ...args: string[]): Expr | undefined {
  const fn = draft.subject.find(signature);
  const outputs = fn && membersIn(fn.outputs);
  const at = outputs?.find(({ param }) => name.test(param.name ?? ''))?.at;
  const read = fn && { fn: signature, returns: returnsOf(fn), args: args.length > 0 ? args : undefined };
  return read && at && draft.read(read, ...at);
}

export function scaled(value: Expr | undefined, decimals: number): Expr | undefined {
  return value && div(value, pow10(decimals));
}

export function now(draft: SchemaDraft): Expr {
  return draft.read({ to: MULTICALL3, fn: 'getCurrentBlockTimestamp()', returns: 'uint256' });
}

export function nativeBalanceOf(draft: SchemaDraft, holder: string = ACCOUNT): Expr {
  return draft.read({ to: MULTICALL3, fn: 'getEthBalance(address)', returns: 'uint256', args: [holder] });
}

export function addressFrom(draft: SchemaDraft, names: string): Address | undefined {
  const fn = getterOf(draft, names, '', /^address$/);
  return fn ? addressFact(draft, { fn }) : undefined;
}

export function addressFact(draft: SchemaDraft, read: Omit<Read, 'returns'>): Address | undefined {
  const [address] = draft.fact({ ...read, returns: 'address' }) as Address[];
  return address === zeroAddress ? undefined : address;
}

export function numberFact(draft: SchemaDraft, fn: string | undefined): bigint | undefined {
  return fn ? (draft.fact({ fn, returns: 'uint256' })[0] as bigint | undefined) : undefined;
}

export function textFact(draft: SchemaDraft, fn: string): string | undefined {
  return draft.has(fn) ? (draft.fact({ fn, returns: 'string' })[0] as string | undefined) : undefined;
}

export function indexes(count: number | bigint | undefined, most: number): string[] {
  return Array.from({ length: Math.min(Number(count ?? 0), most) }, (_, index) => String(index));
}

/** Curve pools have up to eight coins, and gauges as many rewards. A longer list is left to its query form. */
const MAX_LIST_LENGTH = 8;

/** A getter is a list when it answers from index 0 and then stops. A mapping never stops, and a conversion neither. */
export function listFrom<Entry = Address>(draft: SchemaDraft, fn: string | undefined, returns = 'address'): Entry[] {
  if (!fn || !draft.address) return [];
  const entries = indexes(Infinity, MAX_LIST_LENGTH + 1).map((index) => draft.fact({ fn, returns, args: [index] })[0]);
  const hasEnded = (entry: unknown): boolean => entry === undefined || entry === zeroAddress;
  const length = entries.findIndex(hasEnded);
  return length > 0 && entries.slice(length).every(hasEnded) ? (entries.slice(0, length) as Entry[]) : [];
}
