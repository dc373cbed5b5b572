import type { AbiFunction, AbiParameter } from 'viem';
import { isRead, membersOf, selectorOf } from '../../abi/signature.ts';
import { ACCOUNT, type DisplayField, type Expr, type Read } from '../../schema/schema.ts';
import type { SchemaDraft } from './draft.ts';
import { labelOf } from './labels.ts';
import { formatOf, returnsOf } from './outputs.ts';

/** A field that shows one output of a getter as it is. */
export interface Getter {
  field: DisplayField;
  fn: AbiFunction;
  read: Read;
  /** The output's own name, or else the function's. */
  name: string;
  type: string;
}

/** The reads to make of one function, given the one that it would be without arguments. */
export type ReadsOf = (read: Read, fn: AbiFunction) => Read[];

/** More than this many fold away. */
export const MAX_VISIBLE = 12;

const withoutArguments: ReadsOf = (read, fn) => (fn.inputs.length > 0 ? [] : [read]);

/** Adds a folded field for every output of every getter that needs no typing, unless a template shows it. */
export function addGetters(draft: SchemaDraft, readsOf: ReadsOf = withoutArguments): Getter[] {
  const { display_fields: fields, tables } = draft.schema;
  const figures = [...fields, ...tables.flatMap((table) => table.rows.flatMap((row) => row.cells))];
  // A figure that is worked out from several answers shows none of them.
  const shown = new Set(figures.map((figure) => leavesIn(figure.value)));
  const ids = new Set(fields.map((field) => field.id));
  const getters: Getter[] = [];
  for (const [signature, fn] of draft.subject.functions) {
    if (!isRead(fn) || fn.inputs.length > 1) continue;
    for (const read of readsOf({ fn: signature, returns: returnsOf(fn) }, fn))
      for (const getter of gettersOf(draft, fn, read))
        if (!shown.has(leavesIn(getter.field.value))) getters.push(getter);
  }
  getters.sort((a, b) => (a.field.label < b.field.label ? -1 : Number(a.field.label > b.field.label)));
  for (const { field } of getters) {
    if (ids.has(field.id)) field.id += '()';
    fields.push(field);
  }
  return getters;
}

function gettersOf(draft: SchemaDraft, fn: AbiFunction, read: Read): Getter[] {
  const guess = draft.subject.contract?.guesses[selectorOf(read.fn)];
  const note =
    guess && guess !== 'standard' ? 'Recovered from bytecode: the name and the type are guesses.' : undefined;
  const outputs = membersIn(fn.outputs);
  const { args } = read;
  const suffix = args ? (args[0] === ACCOUNT ? ' (you)' : ` ${args}`) : '';
  return outputs.map(({ param, at }, index) => {
    const { type } = param;
    const part = outputs.length > 1 ? param.name?.replace(/^_+/, '') || at.join('.') : undefined;
    const name = part ?? fn.name;
    const field: DisplayField = {
      id: `${fn.name}${args ? `(${args})` : ''}${part ? `.${part}` : ''}`,
      label: `${labelOf(fn.name)}${part ? ` › ${labelOf(part)}` : ''}${suffix}${note ? ' ?' : ''}`,
      widget: /^u?int\d+$/.test(type) ? 'FlashNumbers' : /^u?int\d+\[\d*\]$/.test(type) ? 'BarChart' : 'Text',
      group: 'More',
      prominence: 'other',
      format: formatOf(type, name),
      value: draft.read(read, ...at),
      note,
    };
    if (index === 0) Object.assign(field, draft.units.get(read.fn));
    return { field, fn, read, name, type };
  });
}

function leavesIn(expr: Expr): string {
  return 'read' in expr ? expr.read + expr.at.join() : 'op' in expr ? expr.of.map(leavesIn).join('') : '';
}

/** A struct gives a field for each member. */
export function membersIn(
  params: readonly AbiParameter[],
  path: number[] = [],
): { param: AbiParameter; at: number[] }[] {
  const found = [];
  for (const [index, param] of params.entries()) {
    const [members, at] = [param.type === 'tuple' && membersOf(param), [...path, index]];
    if (members) found.push(...membersIn(members, at));
    else found.push({ param, at });
  }
  return found;
}
