import { type AbiParameter, type Address, encodeAbiParameters, type Hex } from 'viem';
import { inputsOf, listOf, membersOf } from '../../../abi/signature.ts';
import type { ActionForm, FormParam } from '../../../schema/schema.ts';

export type Value = bigint | boolean | Hex | string;

/** One value inside a function's arguments. */
export interface Leaf {
  path: number[];
  type: string;
  kind: 'integer' | 'address' | 'bool' | 'word' | 'data';
  /** An integer that is wide enough to be an amount, outside any list of free length. */
  canBeAmount: boolean;
  /** Its position in a list of free length. */
  entry?: number;
  /** Names only decide what is tried first. */
  hint?: FormParam;
}

/** A function, seen as a flat list of values. */
export interface Call {
  form: ActionForm;
  leaves: Leaf[];
  encode(values: readonly Value[]): Hex;
}

const MAX_LEAVES = 24;
/** The shortest swap route. Parallel lists must be as long as each other. */
const LIST_LENGTH = 2;
const AMOUNT_BITS = 64;

/** Undefined for a function with too many values, or with a type that cannot be encoded. */
export function callOf(form: ActionForm): Call | undefined {
  const inputs = inputsOf(form.fn_signature);
  const leaves: Leaf[] = [];

  /** A tree of positions in `leaves`. */
  type Tree = number | Tree[];
  function grow(input: AbiParameter, hint: FormParam | undefined, path: number[], entry?: number): Tree {
    if (leaves.length > MAX_LEAVES) return [];
    const list = listOf(input.type);
    if (list) {
      const element = { ...input, type: list.element };
      return Array.from({ length: Math.min(list.length ?? LIST_LENGTH, MAX_LEAVES + 1) }, (_, index) =>
        grow(element, hint, [...path, index], list.length === undefined ? index : entry),
      );
    }
    const members = membersOf(input);
    if (members)
      return members.map((member, index) => grow(member, hint?.components?.[index], [...path, index], entry));
    const { type } = input;
    const canBeAmount = kindOf(type) === 'integer' && bitsOf(type) >= AMOUNT_BITS && entry === undefined;
    return leaves.push({ path, type, kind: kindOf(type), canBeAmount, entry, hint }) - 1;
  }

  const tree = inputs.map((input, index) => grow(input, form.params[index], [index]));
  function encode(values: readonly Value[]): Hex {
    const fill = (node: Tree): unknown => (typeof node === 'number' ? values[node] : node.map(fill));
    return `${form.selector}${encodeAbiParameters(inputs, tree.map(fill)).slice(2)}`;
  }
  const isEncodable = leaves.every(({ type }) => /^(u?int\d+|address|bool|bytes\d*|string)$/.test(type));
  return isEncodable && leaves.length <= MAX_LEAVES ? { form, leaves, encode } : undefined;
}

export function bitsOf(type: string): number {
  return Number(/\d+/.exec(type)?.[0]) - (type.startsWith('int') ? 1 : 0);
}

export function blankOf({ type, kind }: Leaf, account: Address): Value {
  if (kind === 'integer') return 0n;
  if (kind === 'address') return account;
  if (kind === 'bool') return false;
  if (kind === 'word') return `0x${'00'.repeat(Number(type.slice('bytes'.length)))}`;
  return type === 'string' ? '' : '0x';
}

function kindOf(type: string): Leaf['kind'] {
  if (/^u?int/.test(type)) return 'integer';
  if (type === 'address' || type === 'bool') return type;
  return /^bytes\d/.test(type) ? 'word' : 'data';
}
