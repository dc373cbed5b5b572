import type { Address } from 'viem';
import { SanctumError } from '../base/error.ts';
import type { Connection } from '../chain/connection.ts';
import { ask, firstValue, type Query } from '../chain/query.ts';
import { exactAmount, findToken, MAX_UINT256 } from '../schema/format.ts';
import type { Token } from '../schema/schema.ts';
import { type Approval, type Step, stepOf } from './plan.ts';

export type Need = Omit<Approval, 'current'>;

const APPROVE = {
  name: 'approve',
  inputs: [
    { name: 'spender', type: 'address' },
    { name: 'amount', type: 'uint256' },
  ],
} as const;

/** An exact approval for each need that the present allowance does not cover. */
export async function planApprovals(
  connection: Connection,
  account: Address,
  needs: readonly Need[],
  tokens: readonly Token[],
): Promise<Step[]> {
  if (needs.length === 0) return [];
  const { answers } = await ask(
    connection,
    needs.flatMap((need) => [allowanceOf(account, need), balanceOf(account, need.token)]),
  );
  return needs.flatMap((need, index) => {
    const [current, balance] = [firstValue(answers[2 * index]), firstValue(answers[2 * index + 1])];
    if (typeof current !== 'bigint' || typeof balance !== 'bigint')
      throw new SanctumError('not_a_token', `${need.token} does not answer as a token does.`);
    // Most tokens never count an unlimited allowance down, so it could not be lowered to what is pulled.
    const amount = need.amount >= MAX_UINT256 ? balance : need.amount;
    return current >= amount ? [] : approvalStep({ ...need, amount, current }, tokens);
  });
}

export function approvalStep(approval: Approval, tokens: readonly Token[]): Step {
  const token = findToken(tokens, approval.token);
  const label =
    approval.amount === 0n
      ? `Reset the ${token?.symbol ?? 'token'} allowance`
      : `Approve ${exactAmount(approval.amount, token)}`;
  const step = stepOf({
    to: approval.token,
    fn: APPROVE,
    values: [approval.spender, approval.amount],
    label,
    hints: { 1: { token } },
  });
  return { ...step, approval, failsBy: 'false' };
}

export function balanceOf(account: Address, token: Address): Query {
  return { to: token, fn: 'balanceOf(address)', returns: 'uint256', args: [account] };
}

export function allowanceOf(account: Address, { token, spender }: Pick<Approval, 'token' | 'spender'>): Query {
  return { to: token, fn: 'allowance(address,address)', returns: 'uint256', args: [account, spender] };
}
