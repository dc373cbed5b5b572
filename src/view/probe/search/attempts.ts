// The arguments to try, most likely first.
import type { Address } from 'viem';
import { bitsOf, blankOf, type Call, type Leaf, type Value } from './call.ts';

export interface Setting {
  chainId: number;
  account: Address;
  /** Tokens that an address parameter might accept. */
  tokens: readonly Address[];
  now: bigint;
}

/** Small is about 12 of a token with 6 decimals, which is under any cap. Large is about 1.2 of one with 18. */
export type Scale = 'small' | 'large';

const MAX_MARKED = 4;
const MAX_TOKEN_PLACES = 3;
const MAX_ATTEMPTS = 40;
/** A `uint24` is nearly always a pool's fee, and this is the commonest. */
const FEE_TIER = 500n;

/** No marker is a round number, or a sum or multiple of others. */
export function markerOf(index: number, scale: Scale): bigint {
  const small = 12_345_701n + BigInt(index * (index + 100_003));
  return scale === 'small' ? small : small * 100_000_000_003n;
}

export function isMarked(values: readonly Value[], index: number): boolean {
  return values[index] === markerOf(index, 'small') || values[index] === markerOf(index, 'large');
}

export function enlarged(values: readonly Value[]): Value[] {
  return values.map((value, index) => (isMarked(values, index) ? markerOf(index, 'large') : value));
}

export function attemptsOf(call: Call, setting: Setting): Value[][] {
  const [numbers, addresses] = [numberPatterns(call, setting), addressPatterns(call, setting)];
  const ranked = numbers.flatMap((number, row) =>
    addresses.map((address, column) => ({
      cost: (row + 1) * (column + 2),
      values: number.map((value, index) => address.get(index) ?? value),
    })),
  );
  const small = ranked.sort((a, b) => a.cost - b.cost).map(({ values }) => values);
  // A minimum deposit, or an amount that rounds to nothing, refuses every small marker.
  return unique([...small.slice(0, MAX_ATTEMPTS), ...small.slice(0, 3).map(enlarged)]);
}

function numberPatterns({ leaves }: Call, { account, now }: Setting): Value[][] {
  const integers = positionsOf(leaves, (leaf) => leaf.kind === 'integer');
  const wide = positionsOf(leaves, (leaf) => leaf.canBeAmount);
  const named = wide.filter((index) => isNamedAmount(leaves[index]));
  const deadline = now + 3_600n;
  const pattern = (marked: readonly number[], rest: (index: number) => bigint = () => 0n): Value[] =>
    leaves.map((leaf, index) => {
      if (leaf.kind !== 'integer') return blankOf(leaf, account);
      if (marked.includes(index)) return markerOf(index, 'small');
      if (leaf.type === 'uint24') return FEE_TIER;
      const value = leaf.hint?.meaning.format === 'date' ? deadline : rest(index);
      return value >> BigInt(bitsOf(leaf.type)) === 0n ? value : 0n;
    });
  const singles = [...new Set([...named, ...wide])].slice(0, MAX_MARKED);
  const deadlineAt =
    (place: number | undefined) =>
    (index: number): bigint =>
      index === place ? deadline : 0n;
  return unique([
    ...(named.length > 0 ? [pattern(named)] : []),
    ...singles.slice(0, 1).flatMap((marked) => [pattern([marked]), pattern([marked], deadlineAt(integers.at(-1)))]),
    ...singles.map((marked) => pattern([marked])),
    pattern(wide),
    // A deadline comes last, or just before the amount.
    ...singles.map((marked) => pattern([marked], deadlineAt(marked - 1))),
    ...singles.map((marked) => pattern([marked], deadlineAt(integers.at(-1)))),
    // Indexes come before the amount, and must differ from each other.
    ...singles.map((marked) => pattern([marked], (index) => (index < marked ? BigInt(integers.indexOf(index)) : 0n))),
    // Modes and durations are seldom zero.
    ...singles.map((marked) => pattern([marked], () => 2n)),
  ]);
}

/** Which addresses are tokens. The others are the account. */
function addressPatterns({ leaves }: Call, { tokens }: Setting): Map<number, Address>[] {
  const all = positionsOf(leaves, (leaf) => leaf.kind === 'address');
  const named = all.filter((index) => leaves[index]?.hint?.meaning.isToken);
  const places = [...new Set([...named, ...all])].slice(0, MAX_TOKEN_PLACES);
  const patterns = tokens.flatMap((token, rank) =>
    places.flatMap((place) => {
      const [next, other] = [all[all.indexOf(place) + 1], tokens[rank + 1]];
      const alone = new Map([[place, token]]);
      if (next === undefined || !other || rank > 1) return [alone];
      const pair = new Map([...alone, [next, other]]);
      return leaves[place]?.entry === 0 ? [pair] : [alone, pair];
    }),
  );
  return [new Map(), ...patterns];
}

function isNamedAmount(leaf: Leaf | undefined): boolean {
  return leaf?.hint?.meaning.format === 'tokenAmount' && leaf.hint.role !== 'minimum';
}

export function positionsOf(leaves: readonly Leaf[], test: (leaf: Leaf) => boolean): number[] {
  return leaves.flatMap((leaf, index) => (test(leaf) ? index : []));
}

function unique(attempts: readonly Value[][]): Value[][] {
  return [...new Map(attempts.map((values) => [values.join(), values])).values()];
}
