import { type Address, getAddress } from 'viem';
import type { Connection } from '../chain/connection.ts';
import { ask, firstValue } from '../chain/query.ts';
import { MAX_UINT256 } from '../schema/format.ts';
import { allowanceOf, approvalStep, type Need } from './approvals.ts';
import type { Plan } from './plan.ts';
import { rehearse } from './rehearse.ts';

/** Each costs one simulation. */
const MAX_CANDIDATES = 8;

/** For a plan that fails: the approval to its last step's target that would make it pass, found by trying each token. */
export async function findMissingApproval(
  connection: Connection,
  plan: Plan,
  candidates: readonly Address[],
): Promise<Need | undefined> {
  const spender = plan.steps.at(-1)?.to;
  if (!spender) return undefined;
  const distinct = [...new Set(candidates.map((token) => getAddress(token)))];
  const { answers } = await ask(
    connection,
    distinct.map((token) => allowanceOf(plan.account, { token, spender })),
  );
  const tokens = distinct.filter((_, index) => typeof firstValue(answers[index]) === 'bigint').slice(0, MAX_CANDIDATES);
  const needs = await Promise.all(
    tokens.map(async (token) => {
      const approvals = [0n, MAX_UINT256].map((amount) => approvalStep({ token, spender, amount, current: 0n }, []));
      const trial = { ...plan, steps: plan.steps.toSpliced(-1, 0, ...approvals) };
      const { failure, gains } = await rehearse(connection, trial, { tokens: [token], allowances: [], queries: [] });
      return { token, spender, amount: failure ? 0n : -(gains.get(token) ?? 0n) };
    }),
  );
  return needs.find((need) => need.amount > 0n);
}
