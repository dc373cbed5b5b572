import { findAction } from '../../playbook/playbook.ts';
import { findToken, shortAddress } from '../../schema/format.ts';
import type { ActionForm, FormParam, PlaybookForm, QueryForm, ViewSchema } from '../../schema/schema.ts';

/** Anything that a person fills in, whichever part of the schema it comes from. */
export type Form = { id: string; label: string; params: FormParam[] } & (
  | { type: 'write'; source: ActionForm }
  | { type: 'query'; source: QueryForm }
  | { type: 'playbook'; source: PlaybookForm }
);

/** By a playbook's action, or by a function's signature. */
export function findForm(schema: ViewSchema, id: string): Form | undefined {
  const playbook = schema.playbook_forms.find((form) => form.action === id);
  if (playbook)
    return { type: 'playbook', id, label: playbook.label, params: playbookParams(schema, playbook), source: playbook };
  const write = schema.action_forms.find((form) => form.fn_signature === id);
  if (write)
    return {
      type: 'write',
      id,
      label: write.label,
      params: write.value ? [...write.params, write.value] : write.params,
      source: write,
    };
  const query = schema.query_forms.find((form) => form.fn_signature === id);
  return query && { type: 'query', id, label: query.label, params: query.params, source: query };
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

/** True when studying the contract cannot change the unit of anything that is typed into these. */
export function hasSettledUnits(params: readonly FormParam[]): boolean {
  return params.every(({ components, abi_type, meaning, choices, default: preset }) =>
    components
      ? hasSettledUnits(components)
      : !/^u?int/.test(abi_type) || meaning.evidence === 'template' || choices !== undefined || preset !== undefined,
  );
}
