import type { AbiParameter } from 'viem';
import { SanctumError } from '../../base/error.ts';
import { listOf, membersOf } from '../signature.ts';
import { invalid } from './leaf.ts';

export function isComposite(param: AbiParameter): boolean {
  return param.type === 'tuple' || listOf(param.type) !== undefined;
}

/** How many children a tuple or a fixed list has. A dynamic list has no set number. */
export function childCount(param: AbiParameter): number | undefined {
  const list = listOf(param.type);
  return list ? list.length : membersOf(param)?.length;
}

/** The parameter of a tuple's member, or of a list's element, which has no name of its own. */
export function childParam(param: AbiParameter, index: number): AbiParameter {
  const list = listOf(param.type);
  if (list) {
    const element = { ...param, name: '', type: list.element };
    if (param.internalType) element.internalType = param.internalType.replace(/\[\d*\]$/, '');
    return element;
  }
  const member = membersOf(param)?.[index];
  if (!member) throw invalid(`This ${param.type} has no member at position ${index}.`);
  return member;
}

export function checkCount(param: AbiParameter, count: number): void {
  const expected = childCount(param);
  if (expected === undefined || expected === count) return;
  const members = param.type === 'tuple' ? membersOf(param) : undefined;
  const names = members ? ` (${members.map((member) => member.name || member.type).join(', ')})` : '';
  throw invalid(`Expected ${expected} ${expected === 1 ? 'value' : 'values'}${names}, but found ${count}.`);
}

/** A fault somewhere inside a value. `path` grows as it travels outwards: `.amount`, then `[1].amount`. */
class PlacedError extends SanctumError {
  path = '';
}

/** Maps over a composite's children. A failure remembers which child it came from, for `withPath` to name. */
export function mapChildren<From, To>(
  param: AbiParameter,
  children: readonly From[],
  convert: (child: AbiParameter, from: From) => To,
): To[] {
  checkCount(param, children.length);
  const element = listOf(param.type) && childParam(param, 0);
  return children.map((from, index) => {
    const child = element ?? childParam(param, index);
    try {
      return convert(child, from);
    } catch (error) {
      if (!(error instanceof SanctumError)) throw error;
      const placed = error instanceof PlacedError ? error : new PlacedError(error.code, error.message);
      placed.path = (child.name ? `.${child.name}` : `[${index}]`) + placed.path;
      throw placed;
    }
  });
}

/** Runs a parser, and opens its error with the place of the fault, such as `rows[1].amount`. */
export function withPath<Result>(param: AbiParameter, parse: () => Result): Result {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof SanctumError)) throw error;
    const path = ((param.name ?? '') + (error instanceof PlacedError ? error.path : '')).replace(/^\./, '');
    throw new SanctumError(error.code, path ? `${path}: ${error.message}` : error.message);
  }
}
