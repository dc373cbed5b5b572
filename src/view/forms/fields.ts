// A form's parameters and what has been typed into them become a flat list of fields, each read or refused.
import type { AbiParameter } from 'viem';
import { type Draft, emptyDraft, isComposite, splitDraft } from '../../abi/draft.ts';
import { listOf } from '../../abi/signature.ts';
import { messageOf } from '../../base/error.ts';
import { ACCOUNT, type FormParam } from '../../schema/schema.ts';
import { widgetOf } from '../generate/forms.ts';
import { type AmountUnit, type FormContext, type Lookup, readLeaf, unitOf } from './leaf.ts';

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
  /** What must be read from the chain before the field can be. */
  lookup?: Lookup;
}

export interface FormReading {
  /** Lists and tuples come before their members. */
  fields: Field[];
  values: unknown[];
  /** The drafts with each list's one text spread over its fields, so that any of them can be edited. */
  drafts: Draft[];
  isValid: boolean;
}

export function abiParamOf(param: FormParam): AbiParameter {
  const isEnum = param.meaning.format === 'enum' && param.choices?.every(({ value }, index) => value === String(index));
  const variants = isEnum ? param.choices?.map((choice) => choice.label) : undefined;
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
  const token = param.meaning.tokens?.[index];
  return {
    ...param,
    ...(token && { meaning: { ...param.meaning, token } }),
    abi_type: list.element,
    widget,
    label: `#${index + 1}`,
  };
}

export function initialDraft(param: FormParam): Draft {
  const blank = emptyDraft(abiParamOf(param));
  if (typeof blank !== 'string') return blank.map((_, index) => initialDraft(memberOf(param, index)));
  if (param.default !== undefined && param.default !== ACCOUNT) return param.default;
  return param.widget === 'Toggle' ? 'false' : '';
}

/** A copy of nested lists with one entry replaced. */
export function replaceAt<Entry>(
  entries: readonly Entry[],
  [index = 0, ...rest]: readonly number[],
  entry: Entry,
): Entry[] {
  return entries.with(index, rest.length > 0 ? (replaceAt(entries[index] as Entry[], rest, entry) as Entry) : entry);
}

export function readForm(params: readonly FormParam[], drafts: readonly Draft[], context: FormContext): FormReading {
  const fields: Field[] = [];
  const amounts: { field: Field; siblings: unknown[] }[] = [];

  function attempt(field: Field, read: () => unknown): unknown {
    try {
      return read();
    } catch (error) {
      field.error = messageOf(error);
      return undefined;
    }
  }

  /** Reads parameters that stand side by side into `values`, and gives their drafts. */
  function readAll(
    members: readonly FormParam[],
    typed: readonly Draft[],
    parent: number[],
    values: unknown[],
  ): Draft[] {
    return members.map((param, index) => {
      const field: Field = { path: [...parent, index], param, draft: typed[index] ?? '' };
      fields.push(field);
      if (isComposite({ type: param.abi_type })) values[index] = attempt(field, () => readComposite(field));
      else if (param.meaning.format === 'tokenAmount') amounts.push({ field, siblings: values });
      else values[index] = attempt(field, () => read(field));
      return field.draft;
    });
  }

  function readComposite(field: Field): unknown[] {
    const { param, draft, path } = field;
    if (typeof draft === 'string') field.text = draft;
    const parts = (typeof draft === 'string' ? splitDraft(abiParamOf(param), draft) : draft) as Draft[];
    const length = listOf(param.abi_type)?.length;
    if (length !== undefined && parts.length !== length) throw new Error(`Paste all ${length} entries.`);
    const members: unknown[] = new Array(parts.length).fill(undefined);
    field.draft = readAll(
      parts.map((_, index) => memberOf(param, index)),
      parts,
      path,
      members,
    );
    return members;
  }

  function read(field: Field): unknown {
    field.unit = unitOf(field, params, values, context);
    field.value = readLeaf(field, abiParamOf(field.param), context);
    return field.value;
  }

  const values: unknown[] = new Array(params.length).fill(undefined);
  const spread = readAll(params, drafts, [], values);
  // Amounts come last, since any other field may name their token.
  for (const { field, siblings } of amounts) siblings[field.path.at(-1) ?? 0] = attempt(field, () => read(field));
  return { fields, values, drafts: spread, isValid: fields.every((field) => !field.error) };
}
