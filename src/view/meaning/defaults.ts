// What a form may assume: whose address is meant, how long a deadline is, and what an amount is for.
import type { FormParam, Meaning } from '../../schema/schema.ts';
import type { Call, Slot } from './call.ts';
import type { Traits } from './traits.ts';
import { anyOf, setOf } from './words.ts';

/** What users do for themselves. Transfers, approvals and changes of owner are left out on purpose. */
const saysOwnBusiness = anyOf(`deposit withdraw redeem mint swap unoswap exact exchange supply borrow repay stake
  unstake claim collect liquidity join exit enter zap wrap unwrap harvest buy sell invest`);
const saysSomeoneElse = anyOf(`transfer send approve permit delegate liquidate rescue recover sweep fee fees admin
  reserves protocol callback allowed verify behalf owner emergency flash vesting`);
const BENEFICIARY =
  /^((dst )?(receiver|recipient)|to|beneficiary|on behalf( of)?|owner|refund (to|recipient))( address| addr)?$/;
const HOLDER = /^(account|user|owner|holder|who|addr|staker|wallet|borrower)( address)?$/;

export function isUsersAddress(slot: Slot, call: Call, traits: Traits): boolean {
  if (slot.isList || slot.isInList) return false;
  const name = slot.words.join(' ');
  if (!call.isWrite) return HOLDER.test(name) && slot.siblings.find((other) => other.type === 'address') === slot;
  if (call.isCrossChain || traits.isBridge || call.isSetting || !BENEFICIARY.test(name)) return false;
  if (!saysOwnBusiness(call.words) || saysSomeoneElse(call.words)) return false;
  // `depositFor` and `withdrawTo` exist to name another account.
  const last = call.words.at(-1);
  if (last === 'for' || last === 'from' || call.words[1] === 'to') return false;
  // A token's own `mint(to, amount)` is its issuer's.
  const isIssuers = name === 'to' || (traits.isToken && !traits.principal);
  if (call.words.includes('mint') && isIssuers && call.slots.length > 1) return false;
  return !(call.isSigned && name === 'owner') && !(slot.parent && name === 'to' && hasCalldata(slot));
}

function hasCalldata(slot: Slot): boolean {
  return slot.siblings.some((other) => other.type === 'bytes');
}

const DEADLINE = /^((tx|transaction|swap) )?dead ?line$/;

/** Only the deadline of this very transaction: one that was signed, or that outlives it, must be typed. */
export function isOwnDeadline(slot: Slot, call: Call): boolean {
  const isOwn = call.isWrite && !call.isSigned && !call.isSetting && !call.isCrossChain && call.verb !== 'create';
  return isOwn && !slot.isList && DEADLINE.test(slot.words.join(' '));
}

const saysTrade = anyOf(`swap unoswap exact exchange trade buy sell liquidity deposit withdraw redeem mint burn join
  exit joinswap exitswap zap stake unstake convert fill repay borrow`);
const saysNoBound = anyOf('fee fees cap allowance price');
const PULLING_CALL =
  /^((deposit|stake|supply|repay( borrow)?)( (erc20|tokens?|assets?|collateral))?|create lock)( (for|to|behalf))?$/;
const PULLING_SWAP = /^(swap exact tokens for|exact input)/;
const PAYERS = setOf('from payer sender');

export function roleOf(amount: Slot, meaning: Meaning, amounts: readonly Slot[], call: Call): FormParam['role'] {
  if (!call.isWrite || call.isSetting) return undefined;
  if (!amount.bound) return isPulled(amount, meaning, amounts, call) ? 'spend' : undefined;
  if (saysNoBound(amount.words) || !(amount.side || saysTrade(call.words))) return undefined;
  if (amount.bound === 'min') return call.isCrossChain && !amount.side ? undefined : 'minimum';
  // A lone `maxShares` is the amount itself, and `collect`'s maximums cap what is received.
  const capsPayment = amount.side === 'in' || (!amount.side && amounts.some((other) => !other.bound));
  return capsPayment ? 'maximum' : undefined;
}

function isPulled(amount: Slot, meaning: Meaning, amounts: readonly Slot[], call: Call): boolean {
  const isOtherToken = meaning.tokenGetter ?? (meaning.tokenPath && meaning.tokenPath !== '@.to');
  if (!isOtherToken || call.isSigned || amount.isList || amount.isInList) return false;
  if (amount.siblings.some((slot) => slot.type === 'address' && PAYERS.has(slot.words.join(' ')))) return false;
  const name = call.words.join(' ');
  if (PULLING_SWAP.test(name)) return amount.side === 'in';
  if (name.startsWith('add liquidity')) return amount.words.includes('desired');
  const isSole = amounts.every((other) => other === amount || other.bound || other.subject === 'share');
  return isSole && PULLING_CALL.test(name);
}
