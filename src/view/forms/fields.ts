// A form's parameters and what has been typed into them become a flat list of fields, each read or refused.
import type { AbiParameter, Address } from 'viem';
import { looksLikeName } from '../../abi/address.ts';
import { parseAmount } from '../../abi/amount.ts';
import { type Draft, emptyDraft, isComposite, splitDraft } from '../../abi/draft.ts';
import { listOf } from '../../abi/signature.ts';
import { parseTime } from '../../abi/time.ts';
import { parseLeaf } from '../../abi/value.ts';
import { messageOf } from '../../base/error.ts';
import { sameAddress } from '../../chain/calls.ts';
import { parseSlippage } from '../../playbook/resolve.ts';
import { findToken, MAX_UINT256 } from '../../schema/format.ts';
import { ACCOUNT, type FormParam, type Token } from '../../schema/schema.ts';
import { widgetOf } from '../generate/forms.ts';

export interface FormContext {
  /** The contract that the form belongs to. */
  address: Address | undefined;
  account: Address | undefined;
  tokens: readonly Token[];
  native: string;
  /** The chain's clock, in seconds. */
  now: bigint;
  /** ENS names that have been looked up: an address, or why there is none. */
  names: Readonly<Record<string, { address: Address } | { error: string } | undefined>>;
}

/** The parameter's unit, when it is an amount. A native amount has no address. */
export type AmountUnit = Omit<Token, 'address'> & { address?: Address };

export interface Field {
  path: number[];
  param: FormParam;
  draft: Draft;
  /** A list or tuple that was typed as one text. */
  text?: string;
  unit?: AmountUnit;
  /** What will be encoded. It is missing on an error, and for a minimum that is left to the simulation. */
  value?: unknown;
  error?: string;
  /** An ENS name that must be looked up first. */
  name?: string;
}

export interface FormReading {
  /** Lists and tuples come before their members. */
  fields: Field[];
  values: unknown[];
  /** The drafts with each list's one text spread over its fields, so that any of them can be edited. */
  drafts: Draft[];
  isValid: boolean;
}

/** Typed into an amount whose contract understands "everything". */
export const EVERYTHING = 'max';

export function abiParamOf(param: FormParam): AbiParameter {
  const variants = param.meaning.format === 'enum' ? param.choices?.map((choice) => choice.label) : undefined;
  return {
    name: param.name,
    type: param.abi_type,
    ...(variants && { variants }),
    ...(param.components && { components: param.components.map(abiParamOf) }),
  };
}

/** A tuple's member, or a list's element. */
export function memberOf(param: FormParam, index: number): FormParam {
  const list = listOf(param.abi_type);
  if (!list) return param.components?.[index] as FormParam;
  const widget = param.choices && !listOf(list.element) ? 'RadioGroup' : widgetOf(list.element);
  return { ...param, abi_type: list.element, widget, label: `#${index + 1}` };
}

export function initialDraft(param: FormParam): Draft {
  const blank = emptyDraft(abiParamOf(param));
  if (typeof blank !== 'string') return blank.map((_, index) => initialDraft(memberOf(param, index)));
  if (param.default !== undefined && param.default !== ACCOUNT) return param.default;
  return param.widget === 'Toggle' ? 'false' : '';
}

export function withDraftAt(drafts: readonly Draft[], [index = 0, ...rest]: readonly number[], draft: Draft): Draft[] {
  return drafts.with(index, rest.length > 0 ? withDraftAt(drafts[index] as Draft[], rest, draft) : draft);
}

/** The name by which links, presets and `tokenPath` know a parameter. */
export function keyOf(params: readonly FormParam[], index: number): string {
  const name = params[index]?.name;
  return name && params.findIndex((other) => other.name === name) === index ? name : `[${index}]`;
}

export function readForm(params: readonly FormParam[], drafts: readonly Draft[], context: FormContext): FormReading {
  const fields: Field[] = [];

  function unitOf({ meaning }: FormParam): AmountUnit | undefined {
    if (meaning.format === 'amount') return { symbol: context.native, decimals: 18 };
    if (meaning.format !== 'tokenAmount') return undefined;
    if (meaning.tokenPath === '@.to') return findToken(context.tokens, context.address);
    const index = params.findIndex((_, position) => keyOf(params, position) === meaning.tokenPath);
    const text = typeof drafts[index] === 'string' ? drafts[index].trim() : undefined;
    const chosen = params[index]?.choices?.find((choice) => sameAddress(choice.value, text))?.token;
    return findToken(context.tokens, meaning.token ?? chosen ?? text);
  }

  function visit(param: FormParam, typed: Draft, path: number[]): { value: unknown; draft: Draft } {
    const field: Field = { path, param, draft: typed };
    fields.push(field);
    try {
      if (!isComposite({ type: param.abi_type })) {
        field.unit = unitOf(param);
        field.value = readLeaf(field, typed as string, context);
        return { value: field.value, draft: typed };
      }
      if (typeof typed === 'string') field.text = typed;
      const parts = (typeof typed === 'string' ? splitDraft(abiParamOf(param), typed) : typed) as Draft[];
      const length = listOf(param.abi_type)?.length;
      if (length !== undefined && parts.length !== length) throw new Error(`Paste all ${length} entries.`);
      const members = parts.map((part, index) => visit(memberOf(param, index), part, [...path, index]));
      field.draft = members.map((member) => member.draft);
      return { value: members.map((member) => member.value), draft: field.draft };
    } catch (error) {
      field.error = messageOf(error);
      return { value: undefined, draft: typed };
    }
  }

  const read = params.map((param, index) => visit(param, drafts[index] ?? '', [index]));
  const isValid = fields.every((field) => !field.error);
  return { fields, isValid, values: read.map(({ value }) => value), drafts: read.map(({ draft }) => draft) };
}

function readLeaf(field: Field, text: string, context: FormContext): unknown {
  const { param, unit } = field;
  const abiParam = abiParamOf(param);
  const isBlank = text.trim() === '';
  const inRange = (value: bigint): unknown => parseLeaf(abiParam, String(value));

  if (param.role === 'minimum' && isBlank) return undefined;
  if (param.default === ACCOUNT && isBlank) {
    if (!context.account) throw new Error('Connect a wallet, or type an address.');
    return context.account;
  }
  if (isBlank && !/^(string|bytes)$/.test(param.abi_type)) throw new Error('Fill this in.');
  if (param.role === 'slippage') return parseSlippage(text);
  if (param.accepts_max && text.trim().toLowerCase() === EVERYTHING) return MAX_UINT256;
  if (unit) return inRange(parseAmount(text, unit.decimals));
  if (param.meaning.format === 'date') return inRange(parseTime(text, context.now));
  if (param.abi_type === 'address' && looksLikeName(text)) {
    field.name = text.trim();
    const found = context.names[field.name] ?? { error: 'Looking up the name…' };
    if ('error' in found) throw new Error(found.error);
    return found.address;
  }
  return parseLeaf(abiParam, text);
}
