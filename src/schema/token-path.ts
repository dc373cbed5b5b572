// Follows an ERC-7730 `tokenPath` through a form's values to the address that it names.
import type { FormParam } from './schema.ts';

const INDEX = /^\[(-?\d{1,9})?\]$/;
const SLICE = /^\[(-?\d{1,9})?:(-?\d{1,9})?\]$/;
const LAST_DIMENSION = /\[\d*\]$/;
const ADDRESS_DIGITS = 40;

/** The name by which links, presets and `tokenPath` know a parameter. */
export function keyOf(params: readonly FormParam[], index: number): string {
  const name = params[index]?.name;
  return name && params.findIndex((other) => other.name === name) === index ? name : `[${index}]`;
}

/** The position of the parameter that a path's step names, or -1. */
export function positionOf(params: readonly { name?: string | undefined }[], step: string): number {
  const position = INDEX.exec(step)?.[1];
  if (position === undefined) return step ? params.findIndex((param) => param.name === step) : -1;
  return params[Number(position)] ? Number(position) : -1;
}

/**
 * `values` are by position, with tuples and lists as arrays, and `at` is the position of the amount.
 * Each `[]` takes the amount's own index in the list at that depth, so `tokens.[]` serves a parallel `amounts`.
 * A fixed index into the very list that holds the amount speaks for that entry alone.
 */
export function resolveTokenPath(
  path: string,
  params: readonly FormParam[],
  values: readonly unknown[],
  at: readonly number[],
): string | undefined {
  const steps = path.replace(/^#\./, '').split('.');
  const slice = SLICE.exec(steps.at(-1) ?? '');
  const ownIndexes = listIndexesOf(params, at);
  let node: Node = { type: 'tuple', members: params };
  let value: unknown = values;
  let listDepth = 0;
  let holdsAmount = true;

  for (const [depth, step] of (slice ? steps.slice(0, -1) : steps).entries()) {
    if (!Array.isArray(value)) return undefined;
    let index: number | undefined;
    if (isList(node)) {
      const match = INDEX.exec(step);
      if (!match) return undefined;
      index = match[1] === undefined ? ownIndexes[listDepth] : Number(match[1]);
      if (index !== undefined && index < 0) index += value.length;
      if (holdsAmount && index !== at[depth]) return undefined;
      listDepth++;
    } else index = positionOf(node.members ?? [], step);
    const next: Node | undefined = index === undefined ? undefined : stepInto(node, index);
    if (index === undefined || !next) return undefined;
    holdsAmount &&= index === at[depth];
    node = next;
    value = value[index];
  }
  return addressIn(digitsOf(value, node.type), node.type, slice);
}

interface Node {
  type: string;
  members: readonly FormParam[] | undefined;
}

function isList(node: Node): boolean {
  return node.type.endsWith(']');
}

function stepInto(node: Node, index: number): Node | undefined {
  if (isList(node)) return { type: node.type.replace(LAST_DIMENSION, ''), members: node.members };
  const member = node.members?.[index];
  return member && { type: member.abi_type, members: member.components };
}

/** The steps of a position that go into lists, outermost first. */
function listIndexesOf(params: readonly FormParam[], at: readonly number[]): number[] {
  const indexes: number[] = [];
  let node: Node | undefined = { type: 'tuple', members: params };
  for (const index of at) {
    if (node && isList(node)) indexes.push(index);
    node = node && stepInto(node, index);
  }
  return indexes;
}

/** The value's bytes in hexadecimal. An integer is as wide as its type. */
function digitsOf(value: unknown, type: string): string | undefined {
  const bits = /^uint(\d+)$/.exec(type)?.[1];
  if (bits && typeof value === 'bigint' && value >= 0n) return value.toString(16).padStart(Number(bits) / 4, '0');
  const isBytes = /^(address|bytes\d*)$/.test(type) && typeof value === 'string' && /^0x([0-9a-f]{2})*$/i.test(value);
  return isBytes ? value.slice(2) : undefined;
}

function addressIn(digits: string | undefined, type: string, slice: RegExpExecArray | null): string | undefined {
  if (digits === undefined) return undefined;
  const [, start, end] = slice ?? [];
  const cut = digits.slice(2 * Number(start ?? 0), end === undefined ? undefined : 2 * Number(end));
  if (cut.length === ADDRESS_DIGITS) return `0x${cut}`;
  // A whole word holds an address in its low bytes. An integer may keep flags above them, and bytes may not.
  const isPadded = type.startsWith('uint') || /^0*$/.test(cut.slice(0, -ADDRESS_DIGITS));
  return cut.length === 64 && isPadded ? `0x${cut.slice(-ADDRESS_DIGITS)}` : undefined;
}
