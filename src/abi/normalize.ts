import type { Abi } from 'viem';
import { SanctumError } from '../base/error.ts';

/** Far above the largest diamonds, which have a few thousand functions. */
export const MAX_ITEMS = 25_000;
/** Counted with every use of a struct written out, since a few nested structs can expand without end. */
export const MAX_PARAMETERS = 250_000;
/** Tuples and list dimensions together. Real contracts stay under 10, and every walk over a type recurses. */
export const MAX_TYPE_DEPTH = 32;
/** Keeps the patterns that take types apart cheap. */
const MAX_TYPE_LENGTH = 256;

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const MUTABILITIES: readonly unknown[] = ['pure', 'view', 'nonpayable', 'payable'];
/** Selectors are hashed from the long spellings. */
const LONG_SPELLINGS = new Map([
  ['uint', 'uint256'],
  ['int', 'int256'],
  ['byte', 'bytes1'],
  ['fixed', 'fixed128x18'],
  ['ufixed', 'ufixed128x18'],
]);

type Fields = Record<string, unknown>;
type Budget = { parameters: number };

export function isRecord(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * Checks a parsed JSON ABI and gives every item its modern, complete shape. A malformed item is left out. One whose
 * types cannot be encoded is kept, and refused only when a value is typed for it.
 */
export function normalizeAbi(items: unknown): Abi {
  if (!Array.isArray(items)) throw new SanctumError('invalid_abi', 'An ABI is a list of functions, events and errors.');
  if (items.length > MAX_ITEMS) throw overLimit(`${MAX_ITEMS} items`);
  const budget = { parameters: MAX_PARAMETERS };
  const unique = new Map<string, Fields>();
  for (const raw of items) {
    const item = isRecord(raw) && normalizeItem(raw, budget);
    if (item) unique.set(JSON.stringify(item), item);
  }
  if (items.length && !unique.size) {
    throw new SanctumError('invalid_abi', 'This list is not an ABI: it holds no well-formed function, event or error.');
  }
  return [...unique.values()] as unknown as Abi;
}

export function overLimit(limit: string): SanctumError {
  return new SanctumError('abi_too_large', `This ABI is over the limit of ${limit}.`);
}

function normalizeItem(raw: Fields, budget: Budget): Fields | undefined {
  const { name } = raw;
  const type = raw.type ?? ((raw.inputs || raw.outputs || 'constant' in raw) && 'function');
  const legacyMutability = raw.constant === true ? 'view' : raw.payable === true ? 'payable' : 'nonpayable';
  const stateMutability = MUTABILITIES.includes(raw.stateMutability) ? raw.stateMutability : legacyMutability;
  if (type === 'receive') return { type, stateMutability: 'payable' };
  if (type === 'fallback') return { type, stateMutability };

  const inputs = normalizeParams(raw.inputs ?? [], budget, 0, type === 'event');
  if (!inputs) return undefined;
  if (type === 'constructor') return { type, inputs, stateMutability };
  if (typeof name !== 'string' || !IDENTIFIER.test(name)) return undefined;
  if (type === 'error') return { type, name, inputs };
  if (type === 'event') return { type, name, inputs, anonymous: raw.anonymous === true };
  const outputs = type === 'function' && normalizeParams(raw.outputs ?? [], budget, 0, false);
  return outputs ? { type, name, inputs, outputs, stateMutability } : undefined;
}

function normalizeParams(list: unknown, budget: Budget, outerDepth: number, inEvent: boolean): Fields[] | undefined {
  if (!Array.isArray(list)) return undefined;
  const params: Fields[] = [];
  for (const raw of list) {
    if (--budget.parameters < 0) throw overLimit(`${MAX_PARAMETERS} parameters`);
    if (!isRecord(raw) || typeof raw.type !== 'string' || !raw.type) return undefined;
    const { type, name, internalType, variants } = raw;
    const [base = '', ...dimensions] = type.split('[');
    const depth = outerDepth + dimensions.length + Number(base === 'tuple');
    if (depth > MAX_TYPE_DEPTH) throw overLimit(`${MAX_TYPE_DEPTH} levels of nesting`);
    if (type.length > MAX_TYPE_LENGTH) return undefined;

    const param: Fields = {
      name: typeof name === 'string' ? name : '',
      type: [LONG_SPELLINGS.get(base) ?? base, ...dimensions].join('['),
    };
    if (typeof internalType === 'string') param.internalType = internalType;
    if (inEvent) param.indexed = raw.indexed === true;
    if (base === 'uint8' && isVariantList(variants)) param.variants = variants;
    if (base === 'tuple') {
      param.components = normalizeParams(raw.components, budget, depth, false);
      if (!param.components) return undefined;
    }
    params.push(param);
  }
  return params;
}

/** A variant named `1` could pass for the number, so only identifiers count. */
function isVariantList(value: unknown): boolean {
  if (!Array.isArray(value) || !value.length || value.length > 256) return false;
  return value.every((variant) => typeof variant === 'string' && IDENTIFIER.test(variant));
}
