import type { Address } from 'viem';
import { sameAddress } from '../../chain/calls.ts';
import { findToken } from '../../schema/format.ts';
import {
  ACCOUNT,
  type ActionForm,
  type DisplayField,
  type Expr,
  type FormParam,
  type FunctionForm,
  type Output,
  type Read,
  type Token,
  type Unit,
  type ViewSchema,
} from '../../schema/schema.ts';
import { type Facts, factOf, idOf } from './facts.ts';
import type { Subject } from './subject.ts';

/** What has been read of a deployment so far. */
export interface Known {
  facts: Facts;
  /** Tokens whose symbol and decimals have been read. */
  tokens: readonly Token[];
}

export type FieldInput = Pick<DisplayField, 'id' | 'label' | 'value' | 'format'> & Partial<DisplayField>;

export type Template = (draft: SchemaDraft) => void;

/** A schema in the making, with the verbs that templates share. */
export class SchemaDraft {
  readonly schema: ViewSchema;
  readonly subject: Subject;
  readonly known: Known;
  readonly address: Address | undefined;
  /** Every token that the view shows amounts of, read or not. */
  readonly mentioned: Set<Address> = new Set();
  /** Addresses that would read better as symbols, should they be tokens. */
  readonly nameable: Address[] = [];
  /** Facts that were asked for and are not known yet. */
  readonly wanted: Record<string, Read> = {};
  /** The units of getters that a template knows and leaves under More, by signature. */
  readonly units: Map<string, Unit> = new Map();

  constructor(schema: ViewSchema, subject: Subject, known: Known) {
    this.schema = schema;
    this.subject = subject;
    this.known = known;
    this.address = schema.contract?.address;
  }

  has(signature: string): boolean {
    return this.subject.find(signature) !== undefined;
  }

  /** Says that the view shows this token, and gives it if its decimals are known. */
  token(address: Address | undefined): Token | undefined {
    if (!address) return undefined;
    this.mentioned.add(address);
    const listed = findToken(this.schema.tokens, address);
    if (listed) return listed;
    const token = findToken(this.known.tokens, address);
    if (token) this.schema.tokens.push(token);
    return token;
  }

  /** An answer that shapes the view. Until it has been read it is empty, and the view is made again once it has. */
  fact(read: Read): readonly unknown[] {
    const id = idOf(read);
    if (!this.known.facts[id]) this.wanted[id] = read;
    return factOf(this.known.facts, id, read.returns);
  }

  read(read: Read, ...at: number[]): Expr {
    const plain = sameAddress(read.to, this.address) ? { ...read, to: undefined } : read;
    const { reads } = this.schema;
    let id = idOf(plain);
    const earlier = reads[id]?.returns ?? read.returns;
    // A template names only the leading outputs that it needs, so the longer layout serves both. A struct's does not.
    if (earlier !== read.returns && `${earlier}${read.returns}`.includes('(')) id += ' ';
    if (!reads[id] || (earlier !== read.returns && read.returns.split(',').length > earlier.split(',').length))
      reads[id] = plain;
    return { read: id, at: at.length > 0 ? at : [0] };
  }

  /** An integer from one of the contract's own getters. */
  own(fn: string, ...args: string[]): Expr {
    return this.read({ fn, returns: 'uint256', args: args.length > 0 ? args : undefined });
  }

  balanceOf(token: Address | undefined, holder: string = ACCOUNT): Expr {
    return this.read({ to: token, fn: 'balanceOf(address)', returns: 'uint256', args: [holder] });
  }

  group(group: string, fields: (FieldInput | false | undefined)[]): void {
    const prominence = group === 'More' ? 'other' : 'primary';
    for (const field of fields) {
      if (field) this.schema.display_fields.push({ widget: 'FlashNumbers', prominence, group, ...field });
    }
  }

  /** Gives a write its meaning. `params` are merged by position, and a label makes the form a tab. */
  action(signature: string, params: Partial<FormParam>[], tab?: string): ActionForm | undefined {
    const forms = this.schema.action_forms;
    const form = this.amend(forms, signature, params);
    if (!form || !tab) return form;
    // Tabs follow the order in which a template names them.
    forms.splice(forms.indexOf(form), 1);
    forms.splice(forms.findLastIndex((other) => other.prominence === 'primary') + 1, 0, form);
    return Object.assign(form, { label: tab, prominence: 'primary' });
  }

  /** Gives a read its meaning, and its first output a unit. */
  query(signature: string, params: Partial<FormParam>[], unit: Unit): void {
    this.units.set(signature, unit);
    const [output] = this.amend(this.schema.query_forms, signature, params)?.outputs ?? [];
    if (output) Object.assign(output, unit);
  }

  /** Gives units to an event's parameters, by position. */
  event(signature: string, units: Record<number, Partial<Output>>): void {
    for (const event of this.schema.events.filter((candidate) => candidate.signature === signature)) {
      for (const [index, param] of event.params.entries()) Object.assign(param, units[index]);
    }
  }

  private amend<Form extends FunctionForm>(
    forms: Form[],
    signature: string,
    params: Partial<FormParam>[],
  ): Form | undefined {
    const name = this.subject.find(signature)?.name;
    if (name === undefined) return undefined;
    const wanted = name + signature.slice(signature.indexOf('('));
    const form = forms.find((candidate) => candidate.fn_signature === wanted);
    for (const [index, param] of form?.params.entries() ?? []) Object.assign(param, params[index]);
    return form;
  }
}
