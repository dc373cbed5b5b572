import type { Expr, Operation } from './schema.ts';

export function int(value: bigint | number): Expr {
  return { int: String(value) };
}

export function pow10(exponent: number): Expr {
  return int(10n ** BigInt(exponent));
}

function operation(op: Operation): (...of: Expr[]) => Expr {
  return (...of) => ({ op, of });
}

export const add = operation('add');
export const sub = operation('sub');
export const mul = operation('mul');
export const div = operation('div');
export const min = operation('min');
export const abs = operation('abs');
/** Unknown when zero: oracles answer zero for an asset that they do not price. */
export const nonzero = operation('nonzero');
/** A yearly rate, compounded every second. */
export const apy = operation('apy');
export const ifNegative = operation('ifNegative');
/** The operand after the first that the first counts to, from zero. False is zero, and true one. */
export const choose = operation('choose');
/** The first operand that has a value. */
export const first = operation('first');
/** Those of the operands that have a value, as a list. */
export const list = operation('list');

export function unknown(reason: string): Expr {
  return { op: 'unknown', of: [{ text: reason }] };
}
