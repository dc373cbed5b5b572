// A descriptor and an ABI may name the same parameter differently. Positions are what they share.
import type { FormParam } from '../../schema/schema.ts';
import { keyOf, positionOf } from '../../schema/token-path.ts';

/** What a form's parameters and an ABI's have in common. */
export interface Named {
  name?: string | undefined;
  components?: readonly Named[] | undefined;
}

export interface Place {
  /** The parameter's position, and then its position in each tuple. */
  positions: number[];
  param: FormParam;
  /** The path in the form's own names. */
  path: string;
  /** The part of `path` up to its last fixed index, when it names single entries of a list. */
  entry?: string;
  /** It names only some bytes of the value. */
  isSliced: boolean;
}

const INDEX = /^\[(-?\d+)?\]$/;
const SLICE = /^\[(-?\d+)?:(-?\d+)?\]$/;

/** Follows a path that is written in `names` through the form's `params`. */
export function locate(path: string, names: readonly Named[], params: readonly FormParam[]): Place | undefined {
  const positions: number[] = [];
  const steps: string[] = [];
  let [named, members] = [names, params];
  let param: FormParam | undefined;
  let entry: string | undefined;
  let openLists = 0;
  let isSliced = false;

  for (const step of path.split('.')) {
    if (isSliced) return undefined;
    if (openLists > 0) {
      if (!INDEX.test(step)) return undefined;
      openLists--;
      steps.push(step);
      if (step !== '[]') entry = steps.join('.');
    } else if (SLICE.test(step)) {
      isSliced = true;
      steps.push(step);
    } else {
      const position = positionOf(named, step);
      param = members[position];
      if (!param) return undefined;
      positions.push(position);
      steps.push(keyOf(members, position));
      [named, members] = [named[position]?.components ?? [], param.components ?? []];
      openLists = listDepthOf(param);
    }
  }
  // A path that ends at a list means each of its entries.
  return param && { positions, param, path: steps.join('.') + '.[]'.repeat(openLists), entry, isSliced };
}

export function listDepthOf(param: FormParam): number {
  return param.abi_type.split('[').length - 1;
}
