// Which of the tokens named in a call an amount is counted in. Any doubt gives none.
import { type Call, depthOf, isWithin, type Slot } from './call.ts';
import {
  atHop,
  exactSideOf,
  isOnOtherChain,
  isRoute,
  sourcesAmong,
  sourcesWithin,
  type TokenSource,
} from './token-slots.ts';
import { anyOf, type Side, setOf } from './words.ts';

/** Subjects that say what is done with an amount, and not what it is made of. */
const ACTIONS = setOf(`deposit withdraw debt supply stake unstake claim transfer swap bridge lock reward payment
  collateral underlying limit debit approve approval flash refund principal trade order fill`);
/** Subjects of a token that a bare `amount` can be in. A `cToken` or `lpToken` often only picks the market. */
const HOLDINGS = setOf(`reward payment collateral underlying deposit withdraw stake debt reserve local burn bridge claim
  gem stablecoin`);
const EXIT_VERBS = setOf('withdraw redeem remove exit burn unstake leave sweep claim collect');
/** With these, a bare amount is as likely to count what is issued or bought as the token beside it. */
const ISSUING_VERBS = setOf('mint redeem buy purchase issue remove exit');
const PAYS_NATIVE = /\b(eth|native) (for|to) /;
const saysSideSwitch = anyOf('kind side exact given direction specified');
const saysOverhead = anyOf('fee fees gas tip referral');
const saysTradeSide = anyOf('buy sell bid ask');
const saysDebt = anyOf('borrow repay payback liquidate debt burn');
const saysCollection = anyOf('nft nfts erc721 erc1155');
const saysItem = anyOf('id ids identifier');

/** `amounts` are all the amounts of the call. */
export function siblingTokenOf(amount: Slot, amounts: readonly Slot[], call: Call): string | undefined {
  if (isOnOtherChain(amount, call) || depthOf(amount) > 1) return undefined;
  const peers = amounts.filter((other) => other.siblings === amount.siblings && other !== amount);
  const near = sourcesAmong(amount.siblings, call);
  const source = choose(amount, peers, near.length > 0 ? near : widerSources(amount, call), call);
  if (!source) return undefined;
  // The caller pays for a route's first hop. What the later ones take is only an estimate of an earlier one's output.
  const route = amount.parent;
  return route && source.side === 'in' && isRoute(route) ? atHop(source, route, 0).path : source.path;
}

function widerSources(amount: Slot, call: Call): TokenSource[] {
  if (amount.isInList || call.isCrossChain || isWithin(amount, (tuple) => saysOverhead(tuple.words))) return [];
  return sourcesWithin(call.slots, call);
}

function choose(
  amount: Slot,
  peers: readonly Slot[],
  all: readonly TokenSource[],
  call: Call,
): TokenSource | undefined {
  const sources = all.filter((source) => amount.isList || !source.isParallel);
  if (sources.length === 0) return undefined;
  if (amount.words.includes('price')) return only(sources.filter(isPayment)) ?? only(sources.filter(isPlain));

  if (amount.subject) {
    const named = sources.filter((source) => source.subject === amount.subject);
    const agreeing = named.filter((source) => !source.side || !amount.side || source.side === amount.side);
    if (named.length > 0) return only(agreeing);
    if (!ACTIONS.has(amount.subject)) return undefined;
  }
  if (sources.some((source) => source.side)) {
    const side = sideOf(amount, peers, sources, call);
    const onSide = sources.filter(
      (source) => source.side === side && (!source.subject || HOLDINGS.has(source.subject)),
    );
    if (onSide.length > 0 || !side) return side && only(onSide);
  }
  const sideless = sources.filter((source) => !source.side);
  const sole = only(sideless);
  if (sole) return isInSoleToken(amount, peers, sole, call) && sources.length === 1 ? sole : undefined;
  return amount.subject || amount.side || amount.bound ? undefined : marketSideOf(sideless, call);
}

function sideOf(amount: Slot, peers: readonly Slot[], sources: readonly TokenSource[], call: Call): Side | undefined {
  if (amount.side) return amount.side;
  if (amount.words.includes('limit') || amount.words.includes('limits')) return undefined;
  // A bridge's lone `minAmount` is the least that will be sent, after any swap before it.
  const hasOutput = sources.some((source) => source.side === 'out');
  if (amount.bound === 'min') return call.isCrossChain && !hasOutput && peers.length === 0 ? 'in' : 'out';
  if (amount.bound === 'max') return 'in';
  const isSwitched = (slot: Slot): boolean =>
    (slot.type === 'bool' && saysTradeSide(slot.words)) ||
    (slot !== amount && saysSideSwitch(slot.words) && !peers.includes(slot));
  if (amount.siblings.some(isSwitched) || amount.type.startsWith('int')) return undefined;
  const exact = exactSideOf(amount.siblings, call);
  if (exact) return exact;
  if (peers.some((peer) => peer.side === 'in')) return undefined;
  if (call.verb === 'withdraw' && !hasOutput) return undefined;
  return ISSUING_VERBS.has(call.verb) || call.words.includes('buy') ? undefined : 'in';
}

function isInSoleToken(amount: Slot, peers: readonly Slot[], token: TokenSource, call: Call): boolean {
  if (token.subject && !HOLDINGS.has(token.subject)) return false;
  // `(collateralToken, debtAmount)` speaks of two tokens.
  if (token.subject && (HOLDINGS.has(amount.subject) || amount.subject === 'principal')) return false;
  // `borrow(collateral, amount)` names the market, and counts what is owed.
  if (token.subject === 'collateral' && saysDebt(call.words) && !call.words.includes('collateral')) return false;
  // `(token, id, amount)` counts items of a collection.
  if (amount.siblings.some(isItemId) || saysCollection(call.words)) return false;
  if (token.isParallel) return true;
  const isExit =
    EXIT_VERBS.has(call.verb) || call.words.includes('redeem') || call.words.join(' ').startsWith('zap out');
  const isReceived = (slot: Slot): boolean => slot.side === 'out' || (slot.bound === 'min' && slot.side !== 'in');
  // `amountTokenMin` says so itself, beside `amountETHMin`.
  if (amount.words.includes('token') && peers.some((peer) => peer.subject === 'eth')) return true;
  if (call.isSetting) return !amount.subject || peers.length === 0;
  // Entering, the token is what is paid and the minimum is in shares. Leaving, it is the other way round.
  if (isReceived(amount)) return isExit;
  if (isExit && (amount.side === 'in' || peers.some(isReceived))) return false;
  // What is paid for a token is not in that token.
  if (call.words.includes('buy') || PAYS_NATIVE.test(call.words.join(' '))) return false;
  if (amount.side === 'in') return true;
  if (amount.subject) return !peers.some((peer) => ACTIONS.has(peer.subject) || !peer.subject);
  return !ISSUING_VERBS.has(call.verb) || amount.words.includes('assets');
}

function isItemId({ words, bits }: Slot): boolean {
  return bits > 0 && saysItem(words) && (words.length === 1 || words.includes('token') || words[0] === 'identifier');
}

const LENDING_VERBS = setOf('supply withdraw borrow repay');

/** In a market of a loan token and a collateral token, the function's name says which one moves. */
function marketSideOf(sources: readonly TokenSource[], call: Call): TokenSource | undefined {
  const [debt, collateral] = ['debt', 'collateral'].map((subject) => sources.find((s) => s.subject === subject));
  if (!debt || !collateral || !LENDING_VERBS.has(call.verb)) return undefined;
  if (call.words.length === 1) return debt;
  return call.words.length === 2 && call.words[1] === 'collateral' ? collateral : undefined;
}

function isPayment(source: TokenSource): boolean {
  return source.subject === 'payment' || source.subject === 'quote';
}

function isPlain(source: TokenSource): boolean {
  return !source.subject;
}

function only<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}
