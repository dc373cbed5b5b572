import { zeroAddress } from 'viem';
import { sameAddress } from '../../chain/calls.ts';
import type { Contract } from '../../contract/contract.ts';
import type { Step } from '../../plan/plan.ts';
import type { Review } from '../../plan/review.ts';
import { exactAmount } from '../../schema/format.ts';
import { ACCOUNT, type ActionForm } from '../../schema/schema.ts';
import type { FormReading } from './fields.ts';
import type { Form } from './form.ts';
import { typedOf } from './typed.ts';

/** A token that counts in shares, as stETH does, can be off by this many base units. */
const ROUNDING = 2n;

/** What the user must accept, one by one, before a generated form's plan can be confirmed. */
export function cautionsOf(
  form: ActionForm,
  contract: Contract,
  { fields }: FormReading,
  steps: readonly Step[],
): string[] {
  const { abiSource, address, guesses } = contract;
  const isVerified = (abiSource === 'sourcify' || abiSource === 'etherscan') && !guesses[form.selector];
  const spenders = new Set(steps.flatMap((step) => step.approval?.spender ?? []));
  return [
    Boolean(form.warnings?.length) && 'I have read the warning: this function does not do what its name says.',
    ...[...spenders].map((spender) =>
      sameAddress(spender, address)
        ? !isVerified && `The spender ${spender} is unverified code.`
        : `The spender ${spender} is not the contract that you are calling.`,
    ),
    abiSource === 'link' && 'The ABI came from a link, so the names in this form may be false.',
    fields.some((field) => field.param.role === 'minimum' && field.value === 0n) &&
      'A minimum is zero, so any price will be accepted.',
  ].filter((caution) => typeof caution === 'string');
}

/** For a recipient that can never give back what it is sent: nobody, the open contract, or a token in the form. */
export function lossCautions(form: Form, { address }: Contract, { fields }: FormReading): string[] {
  const payee =
    form.type === 'write' && /^(safeT|t)ransfer(From)?$/.test(form.source.fn_name)
      ? fields.findLast((field) => field.param.abi_type === 'address')
      : undefined;
  const sinks = [zeroAddress, address, ...fields.map((field) => field.unit?.address)];
  const lost = fields
    .filter((field) => field === payee || field.param.default === ACCOUNT)
    .find(({ value }) => sinks.some((sink) => sameAddress(sink, String(value))));
  return lost ? [`What is sent to ${lost.value} is almost always lost.`] : [];
}

/** An allowance from earlier, or a token's own fee, can take more than was typed. */
export function overspendCautions(reading: FormReading, { changes }: Review): string[] {
  return changes.flatMap(({ address, token, amount }) => {
    const isSpent = reading.fields.some(
      ({ param, unit }) => (param.role === 'spend' || param.role === 'repay') && sameAddress(unit?.address, address),
    );
    const typed = typedOf(reading, address);
    return isSpent && -amount > typed + ROUNDING
      ? `It takes ${exactAmount(-amount, token)}, which is more than the ${exactAmount(typed, token)} that you typed.`
      : [];
  });
}
