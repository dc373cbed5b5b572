// The token of an amount in a call that names none: the contract's own, one of its getters', or the native currency.
import type { Meaning } from '../../schema/schema.ts';
import type { Call, Slot } from './call.ts';
import type { Traits } from './traits.ts';
import { anyOf, saysNative, setOf } from './words.ts';

type OwnToken = Partial<Pick<Meaning, 'format' | 'tokenPath' | 'tokenGetter'>>;

const ITSELF: OwnToken = { tokenPath: '@.to' };
const ERC20_CALLS = new Set(
  `transfer, transfer from, transfer and call, transfer from and call, transfer with authorization, approve,
  approve and call, permit, increase allowance, decrease allowance, increase approval, decrease approval,
  receive with authorization, burn, burn from`.split(/,\s+/),
);
const ENTRY_VERBS = setOf('deposit stake supply lock enter');
const EXIT_VERBS = setOf('withdraw unstake unlock');
/** Words that leave a verb's token as it is, as in `depositFor` and `repayBorrowBehalf`. */
const NEUTRAL = setOf('for to on behalf of with permit borrow and claim harvest token tokens create increase amount');
const PRINCIPAL_SUBJECTS = setOf('deposit withdraw stake unstake supply debt lock');
/** A parameter that picks one of several pools, each with a token of its own. */
const saysPool = anyOf(`pid pool vault market strategy gauge tranche index i idx id key symbol ilk pair adapter
  currency`);

export function ownTokenOf(amount: Slot, call: Call, traits: Traits): OwnToken | undefined {
  if (amount.parent) return undefined;
  const isBare = !amount.subject && !amount.bound && !amount.side;
  const name = call.words.join(' ');
  if (isBare && ERC20_CALLS.has(name) && isLikeErc20(call, traits)) return ITSELF;
  if (isBare && call.words.length === 2 && saysNative(call.words) && !(traits.isToken || traits.hasShares)) {
    return { format: 'amount' };
  }
  if (call.leaves.some((slot) => picksPool(slot, traits))) return undefined;

  if (amount.words.includes('shares') || amount.subject === 'share') return sharesOf(amount, call, traits);
  const named = traits.getters.get(amount.subject);
  // In a pool `lpToken()` is what is issued, and in a farm what is staked. Either way it is the `lpAmount`.
  if (named && !isAction(amount, call)) return { tokenGetter: named };
  if (amount.isList || amount.bound === 'min' || amount.side === 'out') return undefined;
  if (traits.principal && isPrincipal(amount, call, traits)) return { tokenGetter: traits.principal };
  // A token that is backed by another may count a mint in either.
  const isIssued = name === 'mint' && !traits.principal && !traits.hasShares && traits.getters.size === 0;
  const hasHolder = call.slots.length === 2 && call.slots[0]?.type === 'address';
  return isBare && traits.isToken && isIssued && hasHolder ? ITSELF : undefined;
}

/** The standard's functions take one amount and name no pool. */
function isLikeErc20(call: Call, traits: Traits): boolean {
  if (traits.isNft || call.leaves.some((slot) => picksPool(slot, traits))) return false;
  return traits.isToken || (!traits.principal && call.verb !== 'burn' && call.slots[0]?.type === 'address');
}

function picksPool(slot: Slot, traits: Traits): boolean {
  // The positions of an NFT contract, such as vote locks, all hold the same token.
  if (traits.isNft && slot.words.includes('token')) return false;
  return saysPool(slot.words) && !slot.words.includes('amount') && !slot.words.includes('referrer');
}

function sharesOf(amount: Slot, call: Call, traits: Traits): OwnToken | undefined {
  // `borrowShares` are a debt's, and those of a function such as `refund` may be too.
  const isOwn = /^share( (mint|burn|redeem|withdraw))?$/.test(amount.subject) && !saysDebt(call.words);
  if (!isOwn || traits.isRebasing) return undefined;
  const isErc4626 = (call.verb === 'mint' || call.words.includes('redeem')) && call.slots[1]?.type === 'address';
  return traits.isToken || isErc4626 ? ITSELF : undefined;
}

const saysDebt = anyOf('borrow repay refund debt liquidate');

/** `withdraw(withdrawAmount)` only repeats its verb, so it says nothing of a `withdrawToken()`. */
function isAction(amount: Slot, call: Call): boolean {
  return amount.subject === call.verb && EXIT_VERBS.has(call.verb);
}

function isPrincipal(amount: Slot, call: Call, traits: Traits): boolean {
  if (amount.words.includes('assets') && traits.principal === 'asset()') return true;
  if (amount.subject === 'underlying') return true;
  if (amount.subject && !PRINCIPAL_SUBJECTS.has(amount.subject)) return false;
  const [verb, ...rest] = call.words.filter((word, index) => !NEUTRAL.has(word) || (index === 0 && word === 'borrow'));
  if (!verb || rest.length > 0) return false;
  // What is deposited or staked may be only the collateral of a loan in another token.
  if (saysDebt([verb])) return !/deposit|stak|lp/i.test(traits.principal ?? '');
  if (ENTRY_VERBS.has(verb)) return true;
  // What leaves a contract that issues shares may be counted in them.
  return EXIT_VERBS.has(verb) && !traits.isToken && !traits.hasShares;
}
