import type { Abi, AbiFunction, Address } from 'viem';
import { isRead, signatureOf } from '../../abi/signature.ts';
import type { Contract } from '../../contract/contract.ts';
import { shortAddress } from '../../schema/format.ts';
import type { Token, ViewSchema } from '../../schema/schema.ts';
import { applyTemplate } from '../templates/apply.ts';
import { classify } from './classify.ts';
import { SchemaDraft } from './draft.ts';
import type { Facts } from './facts.ts';
import { actionFormOf, queryFormOf } from './forms.ts';
import { addGetters } from './getters.ts';
import { eventShapeOf } from './outputs.ts';

/** An ABI is enough. A deployed contract, its facts and its tokens add titles, units and provenance. */
export type GenerateInput = { facts?: Facts; tokens?: readonly Token[] } & (
  | { contract: Contract }
  | { abi: Abi; name?: string }
);

export interface Generated {
  schema: ViewSchema;
  /** Tokens that the view shows and that were not in the input. Read them and generate again to get their units. */
  unread: Address[];
}

export function generateSchema(input: GenerateInput): Generated {
  const contract = 'contract' in input ? input.contract : undefined;
  const { abi, name } = 'contract' in input ? input.contract : input;
  const { facts = {}, tokens = [] } = input;
  const guesses = contract?.guesses ?? {};
  const functions = new Map<string, AbiFunction>();
  for (const item of abi) if (item.type === 'function') functions.set(signatureOf(item), item);

  const { family, by, isConfirmed } = classify({ signatures: new Set(functions.keys()), facts, deployment: contract });
  const schema: ViewSchema = {
    version: 1,
    protocol_id: contract ? `${contract.chainId}:${contract.address.toLowerCase()}` : `abi:${name ?? 'unnamed'}`,
    family,
    kind: 'other',
    classified_by: by,
    title: name ?? (contract ? shortAddress(contract.address) : 'Contract'),
    contract: contract && {
      chain_id: contract.chainId,
      address: contract.address,
      abi_source: contract.abiSource,
      implementations: [...new Set(contract.hops.map((hop) => hop.to))],
    },
    layout: 'Stacked',
    tokens: [],
    reads: {},
    display_fields: [],
    tables: [],
    events: abi.flatMap((item) => (item.type === 'event' && !item.anonymous ? eventShapeOf(item) : [])),
    action_forms: [],
    playbook_forms: [],
    query_forms: [],
    notes: [],
    generated_at: Date.now(),
    generation_method: 'Template',
    llm_schema_override: null,
  };
  for (const [signature, fn] of functions) {
    if (!isRead(fn)) schema.action_forms.push(actionFormOf(fn, signature, guesses));
    else if (fn.inputs.length > 0 || fn.outputs.length === 0)
      schema.query_forms.push(queryFormOf(fn, signature, guesses));
  }

  const draft = new SchemaDraft(schema, { functions, facts, tokens, isConfirmed });
  applyTemplate(draft);
  addGetters(draft, guesses);
  return { schema, unread: draft.mentioned.filter((address) => !draft.token(address)) };
}
