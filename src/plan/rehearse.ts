import { type Address, getAddress, zeroAddress } from 'viem';
import { sameAddress } from '../chain/calls.ts';
import type { Connection } from '../chain/connection.ts';
import { type Answer, answerOf, callOf, firstValue, type Query } from '../chain/query.ts';
import { NATIVE, type SimulatedResult } from '../evm/simulation.ts';
import { allowanceOf, balanceOf } from './approvals.ts';
import { failureOf } from './failure.ts';
import type { Plan } from './plan.ts';
import { simulate } from './simulate.ts';
import { type Transfers, transfersOf } from './transfers.ts';

export interface Allowance {
  token: Address;
  spender: Address;
}

/** What to read on either side of the steps. */
export interface Watch {
  tokens: Address[];
  allowances: Allowance[];
  queries: readonly Query[];
}

export interface Rehearsal {
  results: SimulatedResult[];
  failure?: { step: number; reason: string };
  transfers: Transfers;
  /** Balance after less balance before, by token. */
  gains: Map<Address, bigint>;
  allowances: (Allowance & { left: bigint })[];
  before: Answer[];
  after: Answer[];
}

/** Runs a plan from its real account, with reads before and after it in the same simulated block. */
export async function rehearse(connection: Connection, plan: Plan, watch: Watch): Promise<Rehearsal> {
  const { account, steps } = plan;
  const balances = watch.tokens.map((token) => balanceOf(account, token));
  const opening = [...watch.queries, ...balances];
  const closing = [...opening, ...watch.allowances.map((allowance) => allowanceOf(account, allowance))];
  const asCall = (query: Query) => ({ ...callOf(query), from: query.from ?? zeroAddress });
  const all = await simulate(connection, [
    ...opening.map(asCall),
    ...steps.map(({ to, data, value }) => ({ from: account, to, data, value })),
    ...closing.map(asCall),
  ]);
  const results = all.slice(opening.length, opening.length + steps.length);
  const before = opening.map((query, index) => answerOf(query, all[index]));
  const after = closing.map((query, index) => answerOf(query, all[opening.length + steps.length + index]));

  const reasons = steps.map((step, index) => results[index] && failureOf(step, results[index], plan.errors));
  const failed = reasons.findIndex((reason) => reason !== undefined);
  const transfers = transfersOf(
    results.flatMap((result) => result.logs),
    account,
  );
  const gains = new Map(transfers.net);
  for (const [index, token] of watch.tokens.entries()) {
    const [was, is] = [before, after].map((answers) => firstValue(answers[watch.queries.length + index]));
    if (typeof was === 'bigint' && typeof is === 'bigint') gains.set(getAddress(token), is - was);
  }
  return {
    results,
    failure: failed < 0 ? undefined : { step: failed, reason: reasons[failed] || 'no reason was given' },
    transfers,
    gains,
    allowances: watch.allowances.flatMap((allowance, index) => {
      const left = firstValue(after[opening.length + index]);
      return typeof left === 'bigint' ? { ...allowance, left } : [];
    }),
    before: before.slice(0, watch.queries.length),
    after: after.slice(0, watch.queries.length),
  };
}

/** The watch with whatever else a rehearsal touched. It is the same object when there is nothing new. */
export function widen(watch: Watch, { transfers }: Rehearsal): Watch {
  const tokens = [...transfers.net.keys()].filter(
    (token) => ![NATIVE, ...watch.tokens].some((other) => sameAddress(other, token)),
  );
  const allowances = transfers.approvals.filter(
    (found, index) =>
      ![...watch.allowances, ...transfers.approvals.slice(0, index)].some((other) => isSameAllowance(other, found)),
  );
  if (tokens.length + allowances.length === 0) return watch;
  return { ...watch, tokens: [...watch.tokens, ...tokens], allowances: [...watch.allowances, ...allowances] };
}

export function isSameAllowance(a: Allowance, b: Allowance): boolean {
  return sameAddress(a.token, b.token) && sameAddress(a.spender, b.spender);
}
