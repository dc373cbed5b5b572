// Whether a label says something that is not known to be so. A contract's names reach the prompt, so whoever deployed
// it may have written the reply.

export interface Subject {
  /** What the view already calls it. A new label may repeat any of this. */
  names: readonly string[];
  /** Its units and token symbols. */
  units?: readonly string[];
  /** What the view calls the things that it could be mistaken for. */
  others?: readonly string[];
  /** Symbols that are recognised in any case, where others are known by their capitals. */
  symbols: readonly string[];
}

const MAX_LENGTH = 40;
/** No look-alike letters, escapes, links or currency signs. */
const PLAIN = /[A-Za-z\d ,'()/:-]/;

const CLAIMS = new Set(
  [
    'usd eur dollar euro cent percent percentage pct bps bp basis apr apy wei gwei wad ray eth ether btc bitcoin',
    'usdc usdt tether dai weth wbtc per second minute hour day week month year hourly daily weekly monthly yearly',
    'annual annually annualised annualized zero ten hundred thousand million billion trillion unlimited free',
    'verified official audited trusted safe secure guaranteed insured genuine harmless airdrop http www',
    'you your my mine',
  ].flatMap((line) => wordsOf(line)),
);
const ACRONYMS = new Set(wordsOf('id uri url lp nft ltv tvl eip erc amm dao dex twap ema cdp'));
const OPPOSITES = [
  ['in input', 'out output'],
  ['min minimum least lower', 'max maximum most upper'],
  ['from sender source src', 'to recipient receiver destination dst'],
  ['owner', 'spender'],
  ['deposit deposited supply supplied stake staked', 'withdraw withdrawn withdrawal unstake redeem'],
  ['deposit deposited supply supplied collateral', 'borrow borrowed debt owed'],
  ['borrow', 'repay'],
  ['buy bought', 'sell sold'],
  ['pay paid send sent spend', 'receive received'],
  ['add increase mint', 'remove decrease burn'],
  ['pause paused disable disabled lock locked', 'unpause unpaused active enable enabled unlock unlocked'],
  ['grant approve', 'revoke'],
  ['start', 'end'],
  ['asset', 'share'],
].map((sides) => sides.map(wordsOf) as [string[], string[]]);

/** In lower case and the singular, split at capitals and digits too. */
export function wordsOf(text: string): string[] {
  const words = text.match(/[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+(?:[.,]\d+)*/g) ?? [];
  return words.map((word) => word.toLowerCase().replace(/(?<=..)s$/, ''));
}

export function isFairLabel(label: string, subject: Subject): boolean {
  const known = [...subject.names, ...(subject.units ?? [])].join(' ');
  const isPlain = [...label].every((character) => PLAIN.test(character) || known.includes(character));
  if (!isPlain || label.length > MAX_LENGTH || !/[a-z]/i.test(label) || /0x|\.[a-z]/i.test(label)) return false;

  const own = new Set(wordsOf(known));
  const words = wordsOf(label);
  const added = words.filter((word) => !own.has(word));
  return (
    !added.some((word) => CLAIMS.has(word) || /\d/.test(word)) &&
    !namesOtherToken(label, known, subject.symbols) &&
    !reverses(added, own) &&
    !subject.others?.some((other) => isTakenFrom(words, wordsOf(other), own))
  );
}

function namesOtherToken(label: string, known: string, symbols: readonly string[]): boolean {
  const split = (text: string): string[] => text.match(/[a-z\d]+/gi) ?? [];
  const own = new Set([...split(known.toLowerCase()), ...wordsOf(known)]);
  const listed = new Set(symbols.map((symbol) => symbol.toLowerCase()));
  return split(label).some((word) => {
    const isTicker = /.[A-Z]/.test(word) && !wordsOf(word).every((part) => ACRONYMS.has(part));
    return (isTicker || listed.has(word.toLowerCase())) && !own.has(word.toLowerCase());
  });
}

function reverses(added: readonly string[], own: ReadonlySet<string>): boolean {
  const turns = (from: string[], to: string[]): boolean =>
    from.some((word) => own.has(word)) && !to.some((word) => own.has(word)) && to.some((word) => added.includes(word));
  return OPPOSITES.some(([one, other]) => turns(one, other) || turns(other, one));
}

/** The label is another thing's, or holds that one's and nothing that sets its own subject apart. */
function isTakenFrom(words: readonly string[], other: readonly string[], own: ReadonlySet<string>): boolean {
  if (other.length === 0 || !other.every((word) => words.includes(word))) return false;
  return !words.some((word) => own.has(word) && !other.includes(word));
}
