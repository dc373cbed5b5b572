// A name in code as lower-case words, and what those words say about an amount or a token.

export type Words = readonly string[];
export type Side = 'in' | 'out';

export interface Name {
  words: Words;
  /** Whether it is paid or received. */
  side?: Side;
  bound?: 'min' | 'max';
  /** The words that tell it from its siblings: `collateral` for both `minCollateralOut` and `collateralToken`. */
  subject: string;
}

/** A test for whether a name has any of these words. */
export function anyOf(vocabulary: string): (words: Words) => boolean {
  const known = setOf(vocabulary);
  return (words) => words.some((word) => known.has(word));
}

export function setOf(vocabulary: string): ReadonlySet<string> {
  return new Set(vocabulary.trim().split(/\s+/));
}

const WORD = /(?:ERC|[Ee]rc|(?<![A-Za-z])l|(?<![A-Z])[LVX])\d+|[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
/** Vyper's name for a parameter that has none. */
const PLACEHOLDER = /^_?arg\d+$/;

export function wordsOf(name: string): string[] {
  if (PLACEHOLDER.test(name)) return [];
  return name.match(WORD)?.map((word) => word.toLowerCase()) ?? [];
}

const FILLER = setOf(`amount amounts amt amts qty quantity value values wad num number token tokens asset assets coin
  coins currency erc20 address addresses addr contract id desired expected exact total new of the be allowance ld`);
const PAID = setOf('in input inputs src source from sell sold send sending sent pay paid spend spent give offer');
const RECEIVED = setOf(`out output outputs dst dest destination buy bought receive receiving received return returned
  want target`);
const BOUNDS = new Map<string, Name['bound']>([
  ...[...setOf('min mins minimum minimal least')].map((word) => [word, 'min'] as const),
  ...[...setOf('max maximum')].map((word) => [word, 'max'] as const),
]);
const SYNONYMS = new Map(
  Object.entries({
    maker: 'making make',
    taker: 'taking take',
    collateral: 'coll col collat collaterals seize seized',
    debt: 'loan borrow borrowed repay repaid repayment',
    reward: 'rewards',
    stake: 'staking staked',
    share: 'shares',
    withdraw: 'withdrawal',
    fee: 'fees',
  }).flatMap(([word, others]) => others.split(' ').map((other) => [other, word] as const)),
);
/** Words that only finish a phrase, as in `debtToCover` and `addedValue`. */
const IDLE = setOf('cover added subtracted');

export function nameOf(text: string): Name {
  const words = wordsOf(text);
  const name: Name = { words, side: undefined, bound: undefined, subject: '' };
  for (const [index, word] of words.entries()) {
    if (FILLER.has(word) || IDLE.has(word)) continue;
    if (BOUNDS.has(word)) name.bound = BOUNDS.get(word);
    else if (PAID.has(word)) name.side = 'in';
    else if (RECEIVED.has(word)) name.side = 'out';
    else if (word !== 'to') name.subject += `${name.subject && ' '}${SYNONYMS.get(word) ?? word}`;
    // `toToken` and `amountTo` have a side, and `amountToMint` has none.
    else if (FILLER.has(words[index + 1] ?? 'token')) name.side = 'out';
  }
  return name;
}

const NATIVE = setOf('eth ether native wei');
const BEFORE_NATIVE = setOf(`amount amounts amt min minimum max maximum new total msg exact expected desired in
  deposit withdraw borrow repay send transfer bridge rescue recover sweep`);

/** `amountETHMin` and `withdrawETH` speak of the native currency. `stETHAmount` and `ethXAmount` do not. */
export function saysNative(words: Words): boolean {
  const index = words.findIndex((word) => NATIVE.has(word));
  return index >= 0 && words[index + 1] !== 'x' && (index === 0 || BEFORE_NATIVE.has(words[index - 1] ?? ''));
}
