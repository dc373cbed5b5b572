import { findAction } from '../../playbook/playbook.ts';
import { findToken, shortAddress } from '../../schema/format.ts';
import type { ActionForm, FormParam, PlaybookForm, QueryForm, ViewSchema } from '../../schema/schema.ts';

/** Anything that a person fills in, whichever part of the schema it comes from. */
export type Form = { id: string; label: string; params: FormParam[] } & (
  | { type: 'write'; source: ActionForm }
  | { type: 'query'; source: QueryForm }
  | { type: 'playbook'; source: PlaybookForm }
);

export function formsOf(schema: ViewSchema): Form[] {
  return [
    ...schema.playbook_forms.map(
      (source): Form => ({
        type: 'playbook',
        id: source.action,
        label: source.label,
        params: playbookParams(schema, source),
        source,
      }),
    ),
    ...schema.action_forms.map(
      (source): Form => ({
        type: 'write',
        id: source.fn_signature,
        label: source.label,
        params: source.value ? [...source.params, source.value] : source.params,
        source,
      }),
    ),
    ...schema.query_forms.map(
      (source): Form => ({
        type: 'query',
        id: source.fn_signature,
        label: source.label,
        params: source.params,
        source,
      }),
    ),
  ];
}

/** The forms that get a tab of their own. */
export function isPrimary(form: Form): boolean {
  return form.type === 'playbook' || (form.type === 'write' && form.source.prominence === 'primary');
}

/** A playbook's arguments are its form. In a pool, the token received is whichever one is not paid. */
function playbookParams(schema: ViewSchema, { action, fixed, pair, balances }: PlaybookForm): FormParam[] {
  const { arguments: all, quote } = findAction(action);
  const asked = Object.entries(all).filter(([name]) => !(name in fixed) && name !== quote?.of);
  return asked.map(([name, argument]): FormParam => {
    const common = { name, label: argument.label, default: argument.default, optional: argument.default !== undefined };
    const number = { ...common, abi_type: 'uint256', widget: 'NumberInput' } as const;
    const address = {
      ...common,
      abi_type: 'address',
      meaning: { format: 'addressName', evidence: 'template' },
    } as const;
    switch (argument.type) {
      case 'token': {
        const choices = pair.map((token) => ({
          token,
          value: token,
          label: findToken(schema.tokens, token)?.symbol ?? shortAddress(token),
        }));
        return { ...address, widget: 'RadioGroup', choices, default: pair[0] };
      }
      case 'amount':
        return {
          ...number,
          meaning: { format: 'tokenAmount', tokenPath: argument.of, evidence: 'template' },
          role: 'spend',
          limit: { label: 'Balance', by_token: balances },
        };
      case 'slippage':
        return { ...number, meaning: { format: 'unit', evidence: 'template' }, role: 'slippage' };
      case 'deadline':
        return { ...number, meaning: { format: 'date', evidence: 'template' } };
      case 'recipient':
        return { ...address, widget: 'AddressInput' };
      default:
        return { ...number, meaning: { format: 'raw', evidence: 'template' } };
    }
  });
}
