import { type Address, zeroAddress } from 'viem';
import { sameAddress } from '../../chain/calls.ts';
import type { Contract } from '../../contract/contract.ts';
import type { Step } from '../../plan/plan.ts';
import { ACCOUNT, type ActionForm } from '../../schema/schema.ts';
import type { FormReading } from './fields.ts';

/** What the user must accept, one by one, before a generated form's plan can be confirmed. */
export function cautionsOf(
  form: ActionForm,
  contract: Contract,
  { fields }: FormReading,
  approvals: readonly Step[],
): string[] {
  const { abiSource, address, guesses } = contract;
  const isVerified = (abiSource === 'sourcify' || abiSource === 'etherscan') && !guesses[form.selector];
  const spenders = new Set(approvals.flatMap((step) => step.approval?.spender ?? []));
  const payee = /^transfer(From)?$/.test(form.fn_name)
    ? fields.findLast((field) => field.param.abi_type === 'address')
    : undefined;
  const recipients = fields
    .filter((field) => field === payee || field.param.default === ACCOUNT)
    .map((field) => field.value as Address);
  const lost = recipients.find(
    (recipient) => typeof recipient === 'string' && (recipient === zeroAddress || sameAddress(recipient, address)),
  );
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
    lost && `What is sent to ${lost} is almost always lost.`,
  ].filter((caution) => typeof caution === 'string');
}
