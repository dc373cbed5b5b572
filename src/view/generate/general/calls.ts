// Which getters can be called without asking the user for anything.
import type { AbiFunction } from 'viem';
import { isRead } from '../../../abi/signature.ts';
import { ACCOUNT, type Read } from '../../../schema/schema.ts';
import { listFrom } from '../../templates/kit/reads.ts';
import type { SchemaDraft } from '../draft.ts';
import type { ReadsOf } from '../getters.ts';

export const CONSTANT = /^[A-Z\d_]{2,}$|^eip712Domain$|^proxiableUUID$/;
/** An address parameter with such a name is not a person's. */
const NOT_A_HOLDER =
  /asset|token|reserve|pool|market|pair|vault|gauge|strateg|collateral|coin|oracle|contract|target|factory|feed/i;
/** Standard getters that give everyone the same answer, so they need not be asked as the account. */
const SAME_FOR_ALL = /^(name|symbol|decimals|totalSupply|totalAssets|asset|owner|factory|token[01])$/;
const MAX_LISTS = 8;

export function readsToMake(draft: SchemaDraft): ReadsOf {
  const functions = [...draft.subject.functions.values()];
  // Where one call gives the whole list, probing adds nothing, and in old code each miss costs round trips.
  const listed = new Set(functions.map((fn) => fn.inputs.length === 0 && isRead(fn) && fn.outputs[0]?.type));
  const lists = functions
    .filter((fn) => mayBeList(fn) && !listed.has(`${fn.outputs[0]?.type}[]`))
    .sort((a, b) => Number(b.outputs[0]?.type === 'address') - Number(a.outputs[0]?.type === 'address'))
    .slice(0, MAX_LISTS);
  return (read, fn) => {
    const [input] = fn.inputs;
    if (!input) return [{ fn: read.fn, returns: read.returns, caller: callerOf(draft, fn) }];
    if (lists.includes(fn))
      return listFrom(draft, read.fn, read.returns).map((_, index) => ({ ...read, args: [String(index)] }));
    if (input.type !== 'address') return [];
    const name = input.name && !/^arg\d$/.test(input.name) ? input.name : /^balance/.test(fn.name) ? '' : fn.name;
    return NOT_A_HOLDER.test(name) ? [] : [{ fn: read.fn, returns: read.returns, args: [ACCOUNT] }];
  };
}

function mayBeList(fn: AbiFunction): boolean {
  const [input] = fn.inputs;
  if (!input || fn.inputs.length > 1 || fn.outputs.length !== 1 || !isRead(fn)) return false;
  const isIndex = /^u?int\d+$/.test(input.type) && /^_?(|arg\d|i|n|idx|index)$/i.test(input.name ?? '');
  const isConversion = /^(convert|preview|0x)|^(observations|tickBitmap|tokenByIndex)$/.test(fn.name);
  return isIndex && !isConversion && /^(address|u?int\d+|string|bytes32)$/.test(fn.outputs[0]?.type ?? '');
}

function callerOf(draft: SchemaDraft, { name, stateMutability }: AbiFunction): Read['caller'] {
  if (draft.subject.isConfirmed || stateMutability === 'pure' || SAME_FOR_ALL.test(name) || CONSTANT.test(name))
    return undefined;
  return /^(get|check|show|view)?[mM]y[A-Z_]/.test(name) ? 'required' : 'optional';
}
