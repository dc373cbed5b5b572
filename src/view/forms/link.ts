// Form values in links. Links come from strangers, so what they may set is limited.
import { type Draft, joinDraft } from '../../abi/draft.ts';
import { sameAddress } from '../../chain/calls.ts';
import type { FormParam } from '../../schema/schema.ts';
import { keyOf } from '../../schema/token-path.ts';
import { abiParamOf, type FormReading } from './fields.ts';

/** Names that a link's query uses for itself. A parameter with one of them goes by its position. */
const RESERVED = /^(tab|form|abi)$/;
const PROTECTIVE = /min(?!t|er|ing)|slippage|limit|tolerance|max(imum)?_?(in|amount|price|loss|spen)|in_?max/i;

/** The link's values for a form, by position. Slippage and minimums are never taken, nor anything that holds one. */
export function draftsFromLink(
  params: readonly FormParam[],
  values: Readonly<Record<string, string>>,
): (string | undefined)[] {
  return params.map((param, index) => {
    const text = values[linkKey(params, index)] ?? values[`[${index}]`];
    if (text === undefined || isProtective(param)) return undefined;
    if (!param.choices) return text;
    return param.choices.find(
      ({ label, value }) => sameAddress(value, text) || label.toLowerCase() === text.toLowerCase(),
    )?.value;
  });
}

export function linkValues(params: readonly FormParam[], drafts: readonly Draft[]): Record<string, string> {
  const entries = params.flatMap((param, index) => {
    const draft = drafts[index] ?? '';
    return draft.length === 0 || isProtective(param) || (param.optional && draft === param.default)
      ? []
      : [[linkKey(params, index), joinDraft(abiParamOf(param), draft)]];
  });
  return Object.fromEntries(entries);
}

/** One caution for each address, or bytes that could hide one, that came from a link and is still in the form. */
export function linkCautions({ fields }: FormReading, isFromLink: readonly boolean[], account: string): string[] {
  return fields.flatMap(({ path, param, value }) => {
    if (!isFromLink[path[0] ?? 0] || param.choices || typeof value !== 'string') return [];
    if (param.abi_type === 'address')
      return sameAddress(value, account) ? [] : `${param.label} came from a link: ${value}. It is not your account.`;
    return param.abi_type.startsWith('bytes') && value !== '0x'
      ? `${param.label} came from a link, and its bytes can hold any instruction.`
      : [];
  });
}

function linkKey(params: readonly FormParam[], index: number): string {
  const key = keyOf(params, index);
  return RESERVED.test(key) ? `[${index}]` : key;
}

function isProtective(param: FormParam): boolean {
  if (param.components) return param.components.some(isProtective);
  return (
    param.role === 'minimum' ||
    param.role === 'maximum' ||
    param.role === 'slippage' ||
    (/int/.test(param.abi_type) && PROTECTIVE.test(param.name))
  );
}
