// What kind of number an integer is, by its name. Which token an amount is in is decided elsewhere.
import type { Meaning } from '../../schema/schema.ts';
import type { Call, Slot } from './call.ts';
import { isTokenSlot } from './token-slots.ts';
import type { Traits } from './traits.ts';
import { anyOf, saysNative, setOf, type Words } from './words.ts';

export type Quantity = Pick<Meaning, 'format' | 'decimals' | 'base'>;

const saysSeconds = anyOf('seconds secs sec');
const saysOtherClock = anyOf(`block blocks height days weeks months years hours minutes ms millis milliseconds epochs
  rounds slots`);
const saysSpan = anyOf('duration durations delay interval timeout cooldown elapsed ttl buffer since');
const saysPeriod = anyOf('period window');
const saysMoment = anyOf(`deadline deadlines expiry expiries expiration expirations expire expires expired timestamp
  timestamps ts maturity eta date until`);
const saysWhen =
  anyOf(`start starting begin end ending stop cliff finish unlock release open opening close closing trigger future
  listing creation execution activation valid launch due settlement update`);
const saysValidity = anyOf('after before to from till');
const saysBasisPoints = anyOf('bps bp bips');
const saysRatio = anyOf(`percent percents percentage percentages pct ratio ratios fraction factor mantissa ltv apr apy
  slippage slippages tolerance commission rate rates weight weights multiplier leverage cut`);
/** Counts, keys, codes and scaled numbers, which are no amounts even with `amount` or `token` in their names. */
const saysOtherNumber = anyOf(`id ids pid pids index indexes indices idx nonce nonces salt seed count counter length
  type types kind mode modes status flag flags code version decimals chain domain epoch round tick ticks sqrt x96 x128
  per gas gwei offset hint hints proof bitmap mask key data score threshold referral option side support month`);
const saysAmount = anyOf('amount amounts amt amts wad');
const saysMoney = anyOf(`assets shares share tokens underlying liquidity collateral coll debt principal allowance
  balance balances qty quantity dx dy deposit payment payout reward rewards cost premium refund proceeds tip budget
  stake bounty cap caps increment decrement lp bpt usd usdc usdt dai btc eth weth ether wei`);
const saysFee = anyOf('fee fees');
const saysSale = anyOf('listing list bid offer auction sale ask');
const saysVote = anyOf('vote votes');
const TRANSFER_VERBS = setOf('transfer approve safe permit');
const MONEY_VERBS = setOf('deposit withdraw redeem stake unstake wrap unwrap borrow repay supply');
const NFT_WORDS = setOf('token nft position');
/** A narrower integer cannot hold much of any token. */
const AMOUNT_BITS = 64;
/** A narrower one cannot hold a day in seconds, so it more likely counts days, or picks a term from a list. */
const SPAN_BITS = 24;

export function quantityOf(slot: Slot, call: Call, traits: Traits): Quantity | undefined {
  if (isTokenSlot(slot)) return undefined;
  // `setFeeBps(value)` says in the function's name what its parameter does not.
  const isNamedByCall = call.isSetting && !slot.subject && call.leaves.length === 1;
  const words = isNamedByCall ? call.words.slice(1) : slot.words;
  if (isNftId(slot, call, traits)) return { format: 'nftName' };
  if (words.includes('id') || words.includes('index')) return undefined;
  if (saysBasisPoints(words) || (words.includes('basis') && words.includes('points'))) {
    return { format: 'unit', decimals: 2, base: '%' };
  }
  if (words.includes('ppm')) return { format: 'unit', decimals: 4, base: '%' };
  if (saysRatio(words)) return saysOtherNumber(words) ? undefined : { format: 'unit' };
  const time = timeOf(words, slot.bits);
  if (time) return time === 'unsure' ? undefined : { format: time };
  if (slot.bits < AMOUNT_BITS || saysOtherNumber(words)) return undefined;
  if (isCallValue(slot)) return { format: 'amount' };
  if (!isAmount(words, slot, call, traits)) return undefined;
  return { format: isNative(words, slot, call, traits) ? 'amount' : 'tokenAmount' };
}

function isNative(words: Words, slot: Slot, call: Call, traits: Traits): boolean {
  if (!saysNative(words) || saysOtherUnit(words)) return false;
  // Where a token is at hand and no ether can be sent, "wei" is loose talk for that token's base units.
  const hasToken = traits.principal !== undefined || slot.siblings.some(isTokenSlot);
  return !(words.includes('wei') && hasToken && !call.isPayable);
}

const saysOtherUnit = anyOf('usd share shares lp dst dest destination remote');

function timeOf(words: Words, bits: number): 'date' | 'duration' | 'unsure' | undefined {
  const last = words.at(-1);
  if (saysAmount(words) || words.includes('per')) return undefined;
  if (saysOtherClock(words) && !saysSeconds(words)) return 'unsure';
  const isMoment =
    saysMoment(words) ||
    (last === 'at' && words.length > 1) ||
    (words.includes('time') && saysWhen(words)) ||
    (words.includes('valid') && saysValidity(words)) ||
    (last === 'line' && words.includes('dead'));
  if (saysSpan(words) || (saysPeriod(words) && words.length > 1 && !saysWhen(words.slice(-1)))) {
    // Governors count these in blocks or in seconds, as their clock says.
    const isByClock = words.includes('voting') && !saysSeconds(words);
    const isLast = saysSpan([last ?? '']) || saysPeriod([last ?? '']) || saysSeconds(words);
    return isLast && !isByClock && (bits >= SPAN_BITS || saysSeconds(words)) ? 'duration' : 'unsure';
  }
  if (isMoment) return bits >= 32 && !words.includes('epoch') ? 'date' : 'unsure';
  if (saysSeconds(words)) return 'duration';
  return words.includes('time') ? 'unsure' : undefined;
}

function isAmount(words: Words, slot: Slot, call: Call, traits: Traits): boolean {
  if (words.includes('price')) return isSalePrice(slot, call);
  if (saysAmount(words)) return true;
  // A fee that is being set is as often a ratio.
  if (saysFee(words)) return !call.isSetting && (slot.bound === 'max' || saysNative(words) || hasNamedAmount(slot));
  if (saysMoney(words) && !(call.isSetting && words.includes('share'))) return true;
  if (words.includes('value') || words.includes('values')) return !call.isSetting && !saysVote(call.words);
  if (words.includes('limit') || words.includes('limits')) return slot.siblings.some(isTokenSlot);
  // `minOut` and `maxIn`. A bare `from` or `to` is more often the end of a range.
  if (slot.bound) return slot.side !== undefined || (slot.bound === 'min' && call.isWrite && !call.isSetting);
  if (words.includes('token')) return slot.side !== undefined && words.length > 2;
  if (words.length === 0) return traits.isToken && TRANSFER_VERBS.has(call.verb) && isFirstInteger(slot);
  const isOnlyInteger = call.leaves.every((other) => other === slot || other.bits === 0);
  return isOnlyInteger && MONEY_VERBS.has(call.verb) && !traits.isNft && !slot.isList;
}

function isFirstInteger(slot: Slot): boolean {
  return slot.siblings.find((other) => other.bits > 0) === slot;
}

function hasNamedAmount(slot: Slot): boolean {
  return slot.siblings.some((other) => saysAmount(other.words));
}

/** What one item sells for is an amount. Any other price is a ratio with a scale of its own. */
function isSalePrice(slot: Slot, call: Call): boolean {
  const sellsItem = call.leaves.some((other) => other.bits > 0 && saysNftId(other.words));
  return slot.words.includes('wei') || sellsItem || (saysSale(call.words) && !hasNamedAmount(slot));
}

function saysNftId(words: Words): boolean {
  const last = words.at(-1);
  return (last === 'id' || last === 'ids') && (words.at(-2) === 'token' || words.at(-2) === 'nft');
}

function isNftId(slot: Slot, call: Call, traits: Traits): boolean {
  if (saysNftId(slot.words)) return slot.bits >= AMOUNT_BITS;
  if (!traits.isNft || slot.bits < 256) return false;
  const [first = '', second] = slot.words;
  if (first === 'id' || first === 'ids' || (NFT_WORDS.has(first) && second === 'id')) return true;
  return TRANSFER_VERBS.has(call.verb) && isFirstInteger(slot) && !saysAmount(slot.words) && !call.isSigned;
}

const saysTarget = anyOf('target targets to destination destinations dest');

/** The `value` of `(target, value, data)`, a call that the contract will make. */
function isCallValue({ words, siblings }: Slot): boolean {
  const last = words.at(-1);
  if (last !== 'value' && last !== 'values') return false;
  if (words.length > 1) return words[0] === 'msg' || words[0] === 'call';
  const target = siblings.find((other) => other.type === 'address' && saysTarget(other.words));
  const hasData = siblings.some((other) => other.type === 'bytes');
  // `(to, value, data)` is also how tokens transfer with a callback, so `to` needs more than that.
  const isCall = target?.words[0] !== 'to' && !siblings.some(isTokenSlot);
  return target !== undefined && hasData && (isCall || siblings.some((other) => other.words.includes('operation')));
}
