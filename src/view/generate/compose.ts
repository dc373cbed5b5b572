import type { Address } from 'viem';
import { isRead } from '../../abi/signature.ts';
import { shortAddress } from '../../schema/format.ts';
import type { Kind, Read, ViewSchema } from '../../schema/schema.ts';
import { addShareUnits } from '../templates/erc20.ts';
import { type Known, SchemaDraft, type Template } from './draft.ts';
import { actionFormOf, queryFormOf } from './forms.ts';
import { addGetters } from './getters.ts';
import { eventShapeOf } from './outputs.ts';
import type { Subject } from './subject.ts';

/** The code that one contract's view needs. The app loads no other. */
export interface Recipe {
  kind: Kind;
  template?: Template;
  /** Deals with whatever the template has left. */
  finish?: Template;
}

export interface Generated {
  schema: ViewSchema;
  /** Tokens that the view shows and that were not in the input. Read them and generate again to get their units. */
  unread: Address[];
  /** Addresses on show that may be tokens. The view is complete without their symbols. */
  nameable: Address[];
  /** Facts that would add to the view, by id. */
  wanted: Record<string, Read>;
}

export function compose(subject: Subject, { kind, template, finish = addGetters }: Recipe, known: Known): Generated {
  const { abi, name, contract } = subject;
  const guesses = contract?.guesses ?? {};
  const schema: ViewSchema = {
    version: 1,
    protocol_id: contract ? `${contract.chainId}:${contract.address.toLowerCase()}` : `abi:${name ?? 'unnamed'}`,
    family: subject.family,
    kind,
    classified_by: subject.by,
    title: name ?? (contract ? shortAddress(contract.address) : 'Contract'),
    contract: contract && {
      chain_id: contract.chainId,
      address: contract.address,
      abi_source: contract.abiSource,
      implementations: [...new Set(contract.hops.map((hop) => hop.to))],
    },
    layout: template ? 'TwoColumn' : 'Stacked',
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
  for (const [signature, fn] of subject.functions) {
    if (!isRead(fn)) schema.action_forms.push(actionFormOf(fn, signature, guesses));
    else if (fn.inputs.length > 0 || fn.outputs.length === 0)
      schema.query_forms.push(queryFormOf(fn, signature, guesses));
  }

  const draft = new SchemaDraft(schema, subject, known);
  addShareUnits(draft);
  template?.(draft);
  finish(draft);
  const unread = [...draft.mentioned].filter((address) => !draft.token(address));
  return { schema, unread, nameable: draft.nameable, wanted: draft.wanted };
}
