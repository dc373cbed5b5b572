import type { Address } from 'viem';
import { ACCOUNT, type ActionForm, type Choice, type Expr, type FormParam } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { amountOf, limitOf } from '../parts.ts';

type Param = Partial<FormParam>;

/** An address that is nearly always the user's own. */
export function self(label: string): Param {
  return preset(label, ACCOUNT);
}

export function preset(label: string, value: string): Param {
  return { label, default: value, optional: true };
}

/** An amount that the contract takes from the wallet. */
export function spend(draft: SchemaDraft, token: Address | undefined): Param {
  return amountOf(token, 'Amount', { role: 'spend', ...(token && limitOf('Balance', token, draft.balanceOf(token))) });
}

export function upTo(token: Address | undefined, label: string, most: Expr | undefined): Param {
  return amountOf(token, 'Amount', most && limitOf(label, token, most));
}

export function oneOf(label: string, choices: Choice[], first = 0): Param {
  return choices.length > 0 ? { label, widget: 'RadioGroup', choices, default: choices[first]?.value } : { label };
}

/** An amount of whichever token another parameter has chosen. */
export function amountBy(draft: SchemaDraft, signature: string, position: number, label: string, rest?: Param): Param {
  const tokenPath = draft.subject.find(signature)?.inputs[position]?.name || `[${position}]`;
  return { label, meaning: { format: 'tokenAmount', tokenPath, evidence: 'template' }, ...rest };
}

export function spendOneOf(draft: SchemaDraft, tokens: readonly Address[]): Param {
  const by_token = Object.fromEntries(tokens.map((token) => [token, draft.balanceOf(token)]));
  return { role: 'spend', limit: { label: 'Balance', by_token } };
}

/** The first of these writes that the contract has becomes the tab. The others get their meanings all the same. */
export function addTab(draft: SchemaDraft, label: string, writes: Record<string, Param[]>): ActionForm | undefined {
  let tab: ActionForm | undefined;
  for (const [signature, params] of Object.entries(writes)) {
    const isDenied = draft.subject.find(signature)?.inputs.some(({ name = '' }, at) => denies(name, params[at]));
    const form = draft.action(signature, isDenied ? [] : params, tab ? undefined : label);
    tab ??= form;
  }
  return tab;
}

/** Forks keep a signature and change what it takes: `withdraw(uint256)` may want a stake's ID, or shares. */
function denies(name: string, { meaning, choices }: Param = {}): boolean {
  if (choices) return /amount/i.test(name);
  if (/day|week|month/i.test(name)) return meaning !== undefined;
  if (/duration|period/i.test(name)) return meaning?.format === 'date' || meaning?.format === 'tokenAmount';
  const isOtherShares = /share/i.test(name) && meaning?.tokenPath !== '@.to';
  return meaning?.format === 'tokenAmount' && (isOtherShares || /(^_?p?i|_i|I)(d|D|dx|ndex)_?$/.test(name));
}

/** What is sent along is the amount itself, and has to be typed. */
export function paidInNative(form: ActionForm | undefined): void {
  if (form?.value) form.value = { ...form.value, label: 'Amount', default: undefined };
}
