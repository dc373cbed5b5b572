import type { AbiFunction, Address } from 'viem';
import { sameAddress } from '../../chain/calls.ts';
import { findToken } from '../../schema/format.ts';
import {
  ACCOUNT,
  type ActionForm,
  type DisplayField,
  type Expr,
  type FormParam,
  type Output,
  type Read,
  type Token,
  type Unit,
  type ViewSchema,
} from '../../schema/schema.ts';
import type { Facts } from './facts.ts';
import { decodableType } from './outputs.ts';

export interface Subject {
  functions: ReadonlyMap<string, AbiFunction>;
  facts: Facts;
  /** Tokens whose symbol and decimals have been read. */
  tokens: readonly Token[];
  isConfirmed: boolean;
}

type FieldInput = Pick<DisplayField, 'id' | 'label' | 'value' | 'format'> & Partial<DisplayField>;

/** A schema in the making, with the verbs that templates share. */
export class SchemaDraft {
  readonly schema: ViewSchema;
  readonly subject: Subject;
  /** Every token that the view mentions, read or not. */
  readonly mentioned: Address[] = [];
  /** Outputs of the contract's own getters that a template has shown, as `id[index]`. */
  readonly shown: Set<string> = new Set();

  constructor(schema: ViewSchema, subject: Subject) {
    this.schema = schema;
    this.subject = subject;
  }

  get address(): Address | undefined {
    return this.schema.contract?.address;
  }

  has(signature: string): boolean {
    return this.subject.functions.has(signature);
  }

  /** Says that the view shows this token, and gives it if its decimals are known. */
  token(address: Address | undefined): Token | undefined {
    if (!address) return undefined;
    if (!this.mentioned.some((other) => sameAddress(other, address))) this.mentioned.push(address);
    const listed = findToken(this.schema.tokens, address);
    if (listed) return listed;
    const token = findToken(this.subject.tokens, address);
    if (token) this.schema.tokens.push(token);
    return token;
  }

  read(read: Read, ...at: number[]): Expr {
    const call = read.args?.length ? `${read.fn.slice(0, read.fn.indexOf('('))}(${read.args})` : read.fn;
    const to = sameAddress(read.to, this.address) ? undefined : read.to;
    const id = to ? `${to}.${call}` : call;
    // Of two layouts for one call the longer is kept: a template names only the leading outputs that it needs.
    if (read.returns.length > (this.schema.reads[id]?.returns.length ?? -1)) this.schema.reads[id] = { ...read, to };
    const path = at.length > 0 ? at : [0];
    if (!to) this.shown.add(`${id}[${path}]`);
    return { read: id, at: path };
  }

  /** An integer from one of the contract's own getters. */
  own(fn: string, ...args: string[]): Expr {
    return this.read({ fn, returns: 'uint256', args: args.length > 0 ? args : undefined });
  }

  balanceOf(token: Address | undefined, holder: string = ACCOUNT): Expr {
    return this.read({ to: token, fn: 'balanceOf(address)', returns: 'uint256', args: [holder] });
  }

  returnsOf(fn: AbiFunction): string {
    return fn.outputs.map(decodableType).join(',');
  }

  group(group: string, fields: (FieldInput | false | undefined)[]): void {
    for (const field of fields) {
      if (field) this.schema.display_fields.push({ widget: 'FlashNumbers', prominence: 'primary', group, ...field });
    }
  }

  /** Gives a write its meaning. `params` are merged by position, and a label makes the form a tab. */
  action(signature: string, params: Partial<FormParam>[], tab?: string): ActionForm | undefined {
    const forms = this.schema.action_forms;
    const form = forms.find((candidate) => candidate.fn_signature === signature);
    if (!form) return undefined;
    form.params = form.params.map((param, index) => ({ ...param, ...params[index] }));
    if (!tab) return form;
    // Tabs follow the order in which a template names them.
    forms.splice(forms.indexOf(form), 1);
    forms.splice(forms.findLastIndex((other) => other.prominence === 'primary') + 1, 0, form);
    return Object.assign(form, { label: tab, prominence: 'primary' });
  }

  query(signature: string, params: Partial<FormParam>[], output: Unit): void {
    const form = this.schema.query_forms.find((candidate) => candidate.fn_signature === signature);
    if (!form) return;
    form.params = form.params.map((param, index) => ({ ...param, ...params[index] }));
    form.outputs = form.outputs.map((first, index) => (index === 0 ? { ...first, ...output } : first));
  }

  /** Gives units to an event's parameters, by position. */
  event(signature: string, units: Record<number, Partial<Output>>): void {
    for (const event of this.schema.events.filter((candidate) => candidate.signature === signature)) {
      event.params = event.params.map((param, index) => ({ ...param, ...units[index] }));
    }
  }
}
