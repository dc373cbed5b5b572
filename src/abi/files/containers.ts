import { excerpt } from '../excerpt.ts';
import { isRecord } from '../normalize.ts';
import { isSignature, parseSignatures } from './signatures.ts';
import { unreadable } from './source.ts';

/** An ABI not yet checked, and the names that lead to it, such as its file and its contract. */
export type Found = { path: string[]; items: unknown[] };

/** Hardhat's build info and deployment exports go deepest, to 5. Below that lie only syntax trees. */
const MAX_WRAPPERS = 8;
const ITEM_TYPES: readonly unknown[] = ['function', 'event', 'error', 'constructor', 'fallback', 'receive'];
/** Keys that wrap a contract without naming it. */
const WRAPPER = /^(?:abi|result|output|data|contracts|metadata|compilerOutput|interface|exports|default)$/i;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isItem(value: unknown): boolean {
  if (!isRecord(value)) return false;
  // A parameter can have the type `function` too, but none of an item's other fields.
  const hasItemFields = ['inputs', 'outputs', 'constant', 'stateMutability'].some((field) => field in value);
  if (value.type === undefined || value.type === 'function') return hasItemFields && typeof value.name === 'string';
  return ITEM_TYPES.includes(value.type);
}

/** The ABIs in parsed JSON. Tools wrap them in many ways, so the wrappers are searched and not listed. */
export function findAbis(value: unknown, name?: string): Found[] {
  const found = search(value, extend([], name), 0);
  if (found.length) return found;
  if (Array.isArray(value) && !value.length) return [{ path: [], items: [] }];
  if (isRecord(value)) refuseServiceError(value);
  return [];
}

export function refuseNotVerified(reply: string): void {
  if (reply.length > 200 || !/not verified/i.test(reply)) return;
  throw unreadable('This reply says that the contract is not verified, so it holds no ABI. Ask its authors for one.');
}

function search(value: unknown, path: string[], depth: number): Found[] {
  if (depth > MAX_WRAPPERS) return [];
  if (typeof value === 'string') {
    if (depth === 0 && isSignature(value)) return [{ path, items: parseSignatures(value) }];
    return /^\s*[[{"]/.test(value) ? search(parseJson(value), path, depth + 1) : [];
  }
  if (Array.isArray(value)) {
    const items = itemsOf(value);
    return items ? [{ path, items }] : value.flatMap((element) => search(element, path, depth + 1));
  }
  if (!isRecord(value)) return [];

  const abi = value.abi ?? value.ABI;
  if (abi !== undefined) {
    // An artifact repeats its ABI in its metadata, so the search stops at the first.
    if (typeof abi === 'string') refuseNotVerified(abi);
    const named = extend(path, value.contractName ?? value.ContractName ?? value.name);
    return Array.isArray(abi) && !abi.length ? [{ path: named, items: [] }] : search(abi, named, depth + 1);
  }
  if (isItem(value)) return [{ path, items: [value] }];
  const target = isRecord(value.settings) && value.settings.compilationTarget;
  const named = isRecord(target) ? extend(path, Object.values(target)[0]) : path;
  return Object.entries(value).flatMap(([key, child]) => search(child, extend(named, key), depth + 1));
}

/** As in ethers, a list may mix JSON items with signatures. Those are parsed together, since they share structs. */
function itemsOf(list: readonly unknown[]): unknown[] | undefined {
  if (!list.some((element) => (typeof element === 'string' ? isSignature(element) : isItem(element)))) return undefined;
  const lines = list.filter((element) => typeof element === 'string');
  return [...list.filter((element) => typeof element !== 'string'), ...parseSignatures(lines.join('\n'))];
}

function extend(path: string[], name: unknown): string[] {
  return typeof name === 'string' && name && name !== path.at(-1) && !WRAPPER.test(name) ? [...path, name] : path;
}

function refuseServiceError(reply: Record<string, unknown>): void {
  if (reply.match === null) refuseNotVerified('not verified');
  const [first] = Array.isArray(reply.errors) ? reply.errors : [];
  const failure = reply.status === '0' || 'customCode' in reply ? reply : (reply.error ?? first);
  const reason = isRecord(failure) ? (failure.result ?? failure.message) : failure;
  if (typeof reason !== 'string') return;
  refuseNotVerified(reason);
  throw unreadable(`This is an error report, not an ABI: ${excerpt(reason)}.`);
}
