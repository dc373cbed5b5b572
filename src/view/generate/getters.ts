import type { AbiFunction, AbiParameter } from 'viem';
import { isRead, membersOf, selectorOf } from '../../abi/signature.ts';
import type { Contract } from '../../contract/contract.ts';
import { ACCOUNT, type DisplayField, type Read } from '../../schema/schema.ts';
import type { SchemaDraft } from './draft.ts';
import { labelOf } from './labels.ts';
import { outputOf } from './outputs.ts';

/** More than this many fold away. */
const MAX_VISIBLE = 12;
/** An address parameter with such a name is not a person's. */
const NOT_A_HOLDER =
  /asset|token|reserve|pool|market|pair|vault|gauge|strateg|collateral|coin|oracle|contract|target|factory/i;
/** Standard getters that give everyone the same answer, so they need not be asked as the account. */
const SAME_FOR_ALL = /^(name|symbol|decimals|totalSupply|totalAssets|asset|owner|factory|token[01]|DOMAIN_SEPARATOR)$/;
const CONSTANT = /^[A-Z\d_]{2,}$|^eip712Domain$|^proxiableUUID$/;

/** Adds a field for every output of every getter that needs no typing, unless a template has shown it. */
export function addGetters(draft: SchemaDraft, guesses: Contract['guesses']): void {
  const hasTemplate = draft.schema.display_fields.length > 0;
  const fields = [...draft.subject.functions]
    .filter(([, fn]) => isRead(fn))
    .flatMap(([signature, fn]) => fieldsOf(draft, signature, fn, guesses))
    .sort((a, b) => (a.label < b.label ? -1 : Number(a.label > b.label)));
  const crowded = fields.length > MAX_VISIBLE;
  const visible = hasTemplate ? [] : fields.filter((field) => !crowded || field.prominence === 'primary');
  const kept = new Set(visible.slice(0, MAX_VISIBLE));
  const ids = new Set(draft.schema.display_fields.map((field) => field.id));
  for (const field of fields) {
    const id = ids.has(field.id) ? `${field.id}()` : field.id;
    const place = kept.has(field)
      ? ({ prominence: 'primary' } as const)
      : ({ prominence: 'other', group: 'More' } as const);
    draft.schema.display_fields.push({ ...field, ...place, id });
  }
}

function fieldsOf(
  draft: SchemaDraft,
  signature: string,
  fn: AbiFunction,
  guesses: Contract['guesses'],
): DisplayField[] {
  const argumentLists = argumentsFor(draft, signature, fn);
  if (argumentLists.length === 0) return [];
  const guess = guesses[selectorOf(signature)];
  const note =
    guess && guess !== 'standard' ? 'Recovered from bytecode: the name and the type are guesses.' : undefined;
  const leaves = fn.outputs.flatMap((output, index) => leavesOf(output, [index]));
  return argumentLists.flatMap((args) => {
    const call = args.length > 0 ? `${fn.name}(${args})` : fn.name;
    const suffix = args[0] === ACCOUNT ? ' (you)' : args.length > 0 ? ` ${args}` : '';
    const read: Read = { fn: signature, returns: draft.returnsOf(fn), args: args.length > 0 ? args : undefined };
    if (args.length === 0 && fn.stateMutability === 'view') read.caller = callerOf(draft, fn);
    return leaves.flatMap(({ param, at }): DisplayField[] => {
      if (draft.shown.has(`${args.length > 0 ? call : signature}[${at}]`)) return [];
      const part = leaves.length > 1 ? param.name?.replace(/^_+/, '') || at.join('.') : undefined;
      const { format } = outputOf(param, part ?? fn.name);
      const isNumber = /^u?int\d+$/.test(param.type) && format === 'Raw';
      return [
        {
          id: part ? `${call}.${part}` : call,
          label: `${labelOf(fn.name)}${part ? ` › ${labelOf(part)}` : ''}${suffix}${note ? ' ?' : ''}`,
          widget: isNumber ? 'FlashNumbers' : /^u?int\d+\[\d*\]$/.test(param.type) ? 'BarChart' : 'Text',
          group: 'Values',
          prominence: CONSTANT.test(fn.name) || (param.type === 'bytes32' && format === 'Raw') ? 'other' : 'primary',
          format,
          value: draft.read(read, ...at),
          note,
        },
      ];
    });
  });
}

/** The calls to make: none for a getter that needs typing, and one for each entry of a small list. */
function argumentsFor(draft: SchemaDraft, signature: string, fn: AbiFunction): string[][] {
  const [input, ...others] = fn.inputs;
  if (!input) return [[]];
  if (others.length > 0) return [];
  if (input.type === 'address')
    return NOT_A_HOLDER.test(input.name || (/^balance/.test(fn.name) ? '' : fn.name)) ? [] : [[ACCOUNT]];
  return (draft.subject.facts.lists?.[signature] ?? []).map((_, index) => [String(index)]);
}

function callerOf(draft: SchemaDraft, fn: AbiFunction): Read['caller'] {
  if (draft.subject.isConfirmed || SAME_FOR_ALL.test(fn.name) || CONSTANT.test(fn.name)) return undefined;
  return /^(get|check|show|view)?[mM]y[A-Z_]/.test(fn.name) ? 'required' : 'optional';
}

/** A struct gives a field for each member. */
function leavesOf(param: AbiParameter, at: number[]): { param: AbiParameter; at: number[] }[] {
  const members = param.type === 'tuple' ? membersOf(param) : undefined;
  return members ? members.flatMap((member, index) => leavesOf(member, [...at, index])) : [{ param, at }];
}
