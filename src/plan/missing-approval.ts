import { type Address, getAddress } from 'viem';
import type { Connection } from '../chain/connection.ts';
import { ask, firstValue } from '../chain/query.ts';
import { allowanceOf, approvalStep, balanceOf, type Need } from './approvals.ts';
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
    distinct.flatMap((token) => [allowanceOf(plan.account, { token, spender }), balanceOf(plan.account, token)]),
  );
  const held = distinct.flatMap((token, index) => {
    const [allowance, balance] = [firstValue(answers[2 * index]), firstValue(answers[2 * index + 1])];
    return typeof allowance === 'bigint' && typeof balance === 'bigint' && balance > 0n ? { token, balance } : [];
  });
  const needs = await Promise.all(
    held.slice(0, MAX_CANDIDATES).map(async ({ token, balance }) => {
      const approvals = [0n, balance].map((amount) => approvalStep({ token, spender, amount, current: 0n }, []));
      const trial = { ...plan, steps: plan.steps.toSpliced(-1, 0, ...approvals) };
      // The allowance used, not the balance lost: a refund or a rebasing token's rounding makes the two differ.
      const watch = { tokens: [], allowances: [{ token, spender }], queries: [] };
      const { failure, allowances } = await rehearse(connection, trial, watch);
      return { token, spender, amount: failure ? 0n : balance - (allowances[0]?.left ?? balance) };
    }),
  );
  return needs.find((need) => need.amount > 0n);
}
