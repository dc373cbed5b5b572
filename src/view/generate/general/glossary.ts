import type { ViewSchema } from '../../../schema/schema.ts';
import type { Getter } from '../getters.ts';
import { labelOf } from '../labels.ts';

/** Names that mean nothing, or something else, in plain words. */
const TERMS = new Map(
  Object.entries({
    A: 'Amplification Coefficient',
    A_precise: 'Amplification, unrounded',
    initial_A: 'Amplification before ramp',
    future_A: 'Amplification after ramp',
    get_dy: 'Quote a swap',
    get_dx: 'Quote a swap, by output',
    calc_token_amount: 'Quote pool tokens',
    calc_withdraw_one_coin: 'Quote a withdrawal',
    is_killed: 'Shut down',
    kLast: 'Reserve product at last fee',
    want: 'Deposit token',
    getCash: 'Available to borrow',
    reserveFactorMantissa: 'Reserve factor',
    closeFactorMantissa: 'Close factor',
    periodFinish: 'Rewards end',
    earned: 'Claimable rewards',
    balanceOf: 'Balance',
    nonces: 'Permit nonce',
    dsr: 'Savings rate',
    ssr: 'Savings rate',
    chi: 'Savings index',
    rho: 'Last accrual',
    wards: 'Is an admin',
    gov: 'Governor',
  }),
);

export function applyGlossary(schema: ViewSchema, getters: readonly Getter[]): void {
  for (const { field, fn, read } of getters) {
    const term = termFor(fn.name, read.fn);
    if (term) field.label = field.label.replace(labelOf(fn.name), term);
  }
  for (const form of schema.query_forms) form.label = termFor(form.fn_name, form.fn_signature) ?? form.label;
}

function termFor(name: string, signature: string): string | undefined {
  // By address, `balances` are people's.
  return /^balances\(u?int\d+\)/.test(signature) ? 'Pool Balances' : TERMS.get(name);
}
