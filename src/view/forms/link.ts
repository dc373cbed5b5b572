// Form values in links. Links come from strangers, so what they may set is limited.
import { type Draft, joinDraft } from '../../abi/draft.ts';
import { sameAddress } from '../../chain/calls.ts';
import type { FormParam } from '../../schema/schema.ts';
import { keyOf } from '../../schema/token-path.ts';
import { wordsOf } from '../meaning/words.ts';
import { abiParamOf, type FormReading } from './fields.ts';

/** Names that a link's query uses for itself. A parameter with one of them goes by its position. */
const RESERVED = /^(tab|form|abi)$/;
const PROTECTIVE = /^min(?!t|er|ing|ute)|m(in|ax)$|^max|slippage|limit|^(tolerance|least|worst|acceptable|floor)$/;
/** Routers pack addresses into integers. Even one with ten leading zeros is over this. */
const PACKED_ADDRESS = 2n ** 112n;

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

/** One caution for each value from a link, still in the form, that is or could hide a recipient or a minimum. */
export function linkCautions({ fields }: FormReading, isFromLink: readonly boolean[], account: string): string[] {
  return fields.flatMap(({ path, param, unit, value }) => {
    const isChoice = param.choices?.some((choice) => sameAddress(choice.value, String(value)));
    if (!isFromLink[path[0] ?? 0] || isChoice) return [];
    const source = `${param.label} came from a link`;
    if (typeof value === 'bigint') {
      if (!unit && value >= PACKED_ADDRESS) return `${source}, and is large enough to hold an address.`;
      const isUnexplained = wordsOf(param.name).length === 0 && !param.role && param.meaning.evidence !== 'template';
      return isUnexplained ? `${source}: ${value}. It has no name, so it may be a minimum.` : [];
    }
    if (typeof value !== 'string' || value === '' || value === '0x') return [];
    if (param.abi_type === 'address')
      return sameAddress(value, account) ? [] : `${source}: ${value}. It is not your account.`;
    return param.abi_type === 'string'
      ? `${source}, and its text can name a recipient.`
      : `${source}, and its bytes can hold any instruction.`;
  });
}

function linkKey(params: readonly FormParam[], index: number): string {
  const key = keyOf(params, index);
  return RESERVED.test(key) ? `[${index}]` : key;
}

function isProtective({ components = [], role, abi_type, name }: FormParam): boolean {
  if (role === 'minimum' || role === 'maximum' || role === 'slippage' || components.some(isProtective)) return true;
  return /int|tuple/.test(abi_type) && wordsOf(name).some((word) => PROTECTIVE.test(word));
}
