// What a run did to the caller, whatever the function is called.
import { type Address, zeroAddress } from 'viem';
import { ALLOWANCE, BALANCE, type Cast, type Move } from '../../../evm/trace/trace.ts';
import type { Act } from '../findings.ts';
import { isMarked } from './attempts.ts';
import type { Run } from './bench.ts';

/** Burning is often a transfer to an address such as 0x…dEaD. */
const LAST_BURN_ADDRESS = 0xffffn;

export function actsOf(runs: readonly Run[], cast: Cast): Act[] {
  const acts = runs.flatMap((run) => [...takingsOf(run, cast), ...approvalsOf(run, cast)]);
  // A small amount may buy nothing, so one run that gave something back speaks for all.
  const givesBack = runs.some(
    (run) => run.trace.ok && takingsOf(run, cast).some((act) => act.kind === 'takes' && !act.isUnrequited),
  );
  const judged = acts.flatMap((act): Act[] => {
    if (!givesBack) return [act];
    return act.kind === 'forwards' ? [] : [act.kind === 'takes' ? { ...act, isUnrequited: false } : act];
  });
  return [...new Map(judged.map((act) => [JSON.stringify(act), act])).values()];
}

export function isPull({ how, from, to, amount }: Move, { account }: Cast): boolean {
  return (how === 'pull' || how === 'permit2') && from === account && to !== account && amount > 0n;
}

function takingsOf(run: Run, cast: Cast): Act[] {
  const { values, trace } = run;
  const isGiven = (address: Address): boolean => address === cast.account || values.includes(address);
  const isStranger = (address: Address): boolean =>
    !isGiven(address) && address !== cast.contract && BigInt(address) > LAST_BURN_ADDRESS;
  const markers = values.filter((_, index) => isMarked(values, index)) as bigint[];
  const typed = markers.reduce((sum, marker) => sum + marker, 0n);
  // A token needs no allowance to move its own holders' balances.
  const isSeizure = ({ how, token, from, to }: Move): boolean =>
    how === 'log' && token === cast.contract && from === cast.account && isStranger(to) && !trace.called.has(to);
  const isSpent = trace.moves.some((move) => move.from === cast.account && !isSeizure(move));
  const taken = trace.moves.filter((move) => isPull(move, cast) || (isSeizure(move) && !isSpent && move.amount > 0n));
  if (taken.length === 0) return [];

  const received = trace.moves.filter((move) => move.amount > 0n && isGiven(move.to) && move.from !== move.to);
  const own = trace.credits.filter(({ keys }) =>
    keys.some((key) => isGiven(key) && !taken.some((move) => move.token === key)),
  );
  const isPaid = received.length > 0 || [...trace.paid].some((to) => to !== cast.contract && isGiven(to));
  const isUnrequited = trace.ok && !isPaid && own.length === 0;

  const acts = [...new Set(taken.map((move) => move.token))].map((token): Act => {
    const sum = (moves: Move[]): bigint =>
      moves.reduce((all, move) => (move.token === token ? all + move.amount : all), 0n);
    const net = sum(taken) - sum(received.filter((move) => move.to === cast.account));
    const isAll = net >= (BALANCE * 9n) / 10n && net <= ALLOWANCE;
    // A run that failed may have been about to give change.
    const size = isAll ? 'all' : trace.ok && typed > 0n && net > typed ? 'more' : 'some';
    return { kind: 'takes', ...(!isGiven(token) && { token }), size, isUnrequited };
  });
  if (!trace.ok || isPaid) return acts;

  // Entries under a token or a contract that took part are the protocol's own books, and nobody's balance.
  const isOutsider = (address: Address): boolean => isStranger(address) && !trace.called.has(address);
  const isTaken = (amount: bigint): boolean => taken.some((move) => move.amount === amount);
  const booked = trace.credits.find(({ keys, amount }) => isTaken(amount) && keys.every(isOutsider))?.keys[0];
  const minted = trace.moves.find(({ from, to, amount }) => from === zeroAddress && amount > 0n && isOutsider(to))?.to;
  const other = (own.some(({ amount }) => isTaken(amount)) ? undefined : booked) ?? (isUnrequited ? minted : undefined);
  const pocket = taken.find(({ to }) => isStranger(to) && trace.plainAccounts.has(to))?.to;
  if (other) acts.push({ kind: 'credits', other });
  else if (pocket && isUnrequited) acts.push({ kind: 'forwards', other: pocket });
  return acts;
}

function approvalsOf({ values, granted, trace }: Run, { contract, account }: Cast): Act[] {
  return trace.approvals.flatMap(({ token, spender }): Act[] => {
    // Spending an allowance announces what is left of it, and a contract may lend itself one for the call.
    if (spender === contract || trace.called.has(spender) || (spender === account && granted.length > 0)) return [];
    return [{ kind: 'approves', token, ...(!values.includes(spender) && { spender }) }];
  });
}
