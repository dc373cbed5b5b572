// What the rest of an ABI says about the contract that a function belongs to.
import type { Abi } from 'viem';
import { isRead } from '../../abi/signature.ts';
import type { Kind } from '../../schema/schema.ts';
import { nameOf, setOf } from './words.ts';

export interface Traits {
  isToken: boolean;
  isNft: boolean;
  isBridge: boolean;
  /** Deposits are counted in shares of some kind, so a bare amount that leaves could be either. */
  hasShares: boolean;
  /** Its balances grow while its shares do not, so a share is not one of its tokens. */
  isRebasing: boolean;
  /** Getters that name a token, by subject: `reward` for `rewardsToken()`. Null where two compete. */
  getters: ReadonlyMap<string, string | null>;
  /** The getter of the one token that the contract takes in. */
  principal: string | undefined;
}

const TOKEN_GETTER = /token|asset|^_?(want|underlying|collateral)$|usd|eth$|btc|dai$/i;
/** A getter of a token that users might pay in or owe. Rewards only leave, and wrapped ether is plumbing. */
const RIVAL = /^(?!.*(reward|weth|wrapped|native)).*(token|asset|coin|collateral|usd.?|btc|dai)$|^_?lp$/i;
const PRINCIPAL = setOf('asset underlying want stakingtoken staketoken stakedtoken deposittoken underlyingtoken');
const WEAK_PRINCIPAL = setOf('token lptoken basetoken underlyingasset');
const SHARES = /share|exchangeRate/i;
const REBASING = setOf('sharesOf getTotalShares transferShares scaledBalanceOf');

export function traitsOf(abi: Abi, kind: Kind): Traits {
  const names = new Set<string>();
  const getters = new Map<string, string | null>();
  const principals: string[] = [];
  const rivals: string[] = [];
  let hasShares = false;
  let isRebasing = false;
  for (const item of abi) {
    if (item.type !== 'function') continue;
    const { name } = item;
    names.add(name);
    hasShares ||= SHARES.test(name);
    isRebasing ||= REBASING.has(name);
    const isGetter = item.inputs.length === 0 && item.outputs.length === 1 && isRead(item);
    if (!isGetter || item.outputs[0]?.type !== 'address') continue;
    if (RIVAL.test(name)) rivals.push(name);
    if (!TOKEN_GETTER.test(name)) continue;
    const { subject } = nameOf(name);
    if (subject) getters.set(subject, getters.has(subject) ? null : `${name}()`);
    const key = keyOf(name);
    if (PRINCIPAL.has(key) || WEAK_PRINCIPAL.has(key)) principals.push(name);
  }
  const isNft = names.has('ownerOf') || names.has('setApprovalForAll') || names.has('safeTransferFrom');
  const principal = principalOf(principals, rivals);
  // A contract that holds a token may have a `transfer` to pay it out.
  const transfersItself =
    names.has('transfer') && (principals.length === 0 || names.has('balanceOf') || names.has('decimals'));
  return {
    isToken: !isNft && (transfersItself || (names.has('decimals') && names.has('balanceOf'))),
    isNft,
    isBridge: kind === 'bridge',
    hasShares,
    isRebasing,
    getters,
    principal,
  };
}

function principalOf(names: readonly string[], rivals: readonly string[]): string | undefined {
  // ERC-4626 defines `asset()`. Among any other two, a name cannot tell which is deposited.
  if (names.includes('asset')) return 'asset()';
  const [name] = names;
  if (!name || names.length > 1) return undefined;
  // A sale's `token()` is what it sells, and a pool's `baseToken()` one of two.
  return WEAK_PRINCIPAL.has(keyOf(name)) && rivals.some((rival) => rival !== name) ? undefined : `${name}()`;
}

function keyOf(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}
