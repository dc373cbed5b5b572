// The places among a function's parameters where a token's address is found.
import { type Call, depthOf, isWithin, type Slot } from './call.ts';
import { anyOf, type Side, setOf } from './words.ts';

export interface TokenSource {
  path: string;
  side: Side | undefined;
  subject: string;
  /** One of a list of tokens that runs parallel to a list of amounts. */
  isParallel: boolean;
}

const TOKEN_NOUNS = setOf(`token tokens asset assets currency currencies coin coins erc20 underlying collateral
  collaterals reserve gem stablecoin`);
/** Words that may follow the noun. Any other makes it something else, as in `tokenOwner`. */
const AFTER_NOUN = setOf('address addresses addr contract id in out from to a b x y 0 1 2 sold bought sent received');
const AFTER_TO = setOf('sell buy swap deposit withdraw borrow repay receive send pay claim stake');
const PATH = /^((token|tokens|swap|trade) )?(path|route)$/;
const saysDestination = anyOf('dst dest destination remote');
const saysForeign = anyOf('remote l1 l2 foreign child root origin');

export function isTokenSlot(slot: Slot): boolean {
  const { words, type } = slot;
  // Some routers pack an address into an integer, with flags above it.
  if (type === 'uint256') return isPackedToken(slot);
  if (type !== 'address') return false;
  const noun = words.findLastIndex((word) => TOKEN_NOUNS.has(word));
  if (noun < 0) return isHopEnd(slot);
  const rest = words.slice(noun + 1);
  // `assetTo` is where an asset is sent.
  if (rest.length === 1 && rest[0] === 'to' && words[noun] === 'asset') return false;
  return rest.every((word, index) => AFTER_NOUN.has(word) || (rest[index - 1] === 'to' && AFTER_TO.has(word)));
}

function isPackedToken({ words, side, subject, bound, siblings }: Slot): boolean {
  if (words.length === 1) return words[0] === 'token' && siblings.some((other) => other.words.includes('amount'));
  if (words.length !== 2) return false;
  if (words[1] === 'asset') return subject === 'maker' || subject === 'taker';
  return words[1] === 'token' && side !== undefined && bound === undefined;
}

/** The `from` and `to` of one hop in a list of routes are tokens. */
function isHopEnd({ words, parent }: Slot): boolean {
  const isEnd = words.length === 1 && (words[0] === 'from' || words[0] === 'to');
  return isEnd && parent !== undefined && /^routes?$/.test(parent.words.at(-1) ?? '');
}

export function isPath(slot: Slot): boolean {
  return slot.param.abi_type === 'address[]' && PATH.test(slot.words.join(' '));
}

/** A token that a bridge call names on the far side has other decimals there, or none here. */
export function isOnOtherChain(slot: Slot, call: Call): boolean {
  if (!call.isCrossChain) return false;
  if (saysForeign(slot.words) || isWithin(slot, (tuple) => saysDestination(tuple.words))) return true;
  return slot.side === 'out' && !(slot.parent && isRoute(slot.parent));
}

/** A list of hops, each of which turns one token into another. */
export function isRoute(slot: Slot): boolean {
  const tokens = depthOf(slot) === 1 ? (slot.members?.filter(isTokenSlot) ?? []) : [];
  return tokens.some((token) => token.side === 'in') && tokens.some((token) => token.side === 'out');
}

/** The tokens that the members of one tuple, or the function's own parameters, name. */
export function sourcesAmong(slots: readonly Slot[], call: Call): TokenSource[] {
  return slots.flatMap((slot) => {
    if (isPath(slot)) return endsOf(`${slot.path}.[0]`, `${slot.path}.[-1]`, call);
    if (slot.param.abi_type === 'bytes' && slot.words.at(-1) === 'path') return packedEndsOf(slot, call);
    if (!isTokenSlot(slot) || depthOf(slot) > 1 || isOnOtherChain(slot, call)) return [];
    const path = `${slot.path}${slot.isList ? '.[]' : ''}${slot.bits > 0 ? '.[-20:]' : ''}`;
    return { path, side: slot.side, subject: slot.subject, isParallel: slot.isList };
  });
}

/** The tokens that hold for the whole call: those of every tuple outside a list, and the two ends of a route. */
export function sourcesWithin(slots: readonly Slot[], call: Call): TokenSource[] {
  const nested = slots.flatMap((slot) => {
    if (!slot.members) return [];
    if (!slot.isList) return sourcesWithin(slot.members, call);
    if (!isRoute(slot)) return [];
    return sourcesAmong(slot.members, call).flatMap((source) =>
      source.side ? atHop(source, slot, source.side === 'in' ? 0 : -1) : [],
    );
  });
  return [...sourcesAmong(slots, call), ...nested];
}

export function atHop(source: TokenSource, route: Slot, index: number): TokenSource {
  return { ...source, path: `${route.path}.[${index}]${source.path.slice(`${route.path}.[]`.length)}` };
}

/** A packed path runs backwards when the output is the exact side. */
function packedEndsOf(path: Slot, call: Call): TokenSource[] {
  const [first, last] = [`${path.path}.[0:20]`, `${path.path}.[-20:]`];
  const exact = exactSideOf(path.siblings, call);
  if (!exact) return [];
  return exact === 'in' ? endsOf(first, last, call) : endsOf(last, first, call);
}

function endsOf(paid: string, received: string, call: Call): TokenSource[] {
  const ends: TokenSource[] = [{ path: paid, side: 'in', subject: '', isParallel: false }];
  return call.isCrossChain ? ends : [...ends, { path: received, side: 'out', subject: '', isParallel: false }];
}

/** The side of a trade that the caller fixes, from `exactOutput` or from which side has a bound. */
export function exactSideOf(siblings: readonly Slot[], call: Call): Side | undefined {
  const named = call.words.includes('exact') ? call.words[call.words.indexOf('exact') + 1] : undefined;
  if (named === 'in' || named === 'input') return 'in';
  if (named === 'out' || named === 'output') return 'out';
  const bounds = siblings.filter((slot) => slot.bits > 0 && slot.bound && (slot.side || !slot.subject));
  if (bounds.length !== 1) return undefined;
  return bounds[0]?.bound === 'min' ? 'in' : 'out';
}
