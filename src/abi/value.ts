import type { AbiParameter } from 'viem';
import { type Draft, joinDraft, splitDraft } from './draft.ts';
import { isRecord } from './normalize.ts';
import { membersOf } from './signature.ts';
import { invalid, parseLeaf, variantsOf } from './text/leaf.ts';
import { isComposite, mapChildren, withPath } from './text/shape.ts';

export { parseLeaf, variantsOf };

/** The value of one text, for any type. Integers are bigints, and tuples are arrays in the order of their members. */
export function parseValue(param: AbiParameter, text: string): unknown {
  return parseDraft(param, splitDraft(param, text));
}

/** The value of a form's fields. An error opens with the path of the first field at fault. */
export function parseDraft(param: AbiParameter, draft: Draft): unknown {
  return withPath(param, () => toValue(param, draft));
}

/** The text that `parseValue` reads back as this value. A tuple may be an array or, as viem decodes it, an object. */
export function formatValue(param: AbiParameter, value: unknown): string {
  const draft = withPath(param, () => toDraft(param, value));
  return joinDraft(param, draft);
}

function toValue(param: AbiParameter, draft: Draft): unknown {
  if (isComposite(param) !== Array.isArray(draft)) throw invalid(`These fields do not fit the type ${param.type}.`);
  return typeof draft === 'string' ? parseLeaf(param, draft) : mapChildren(param, draft, toValue);
}

function toDraft(param: AbiParameter, value: unknown): Draft {
  if (isComposite(param)) {
    const isKeyed = param.type === 'tuple' && isRecord(value);
    const children = isKeyed ? membersOf(param)?.map((member, index) => value[member.name || index]) : value;
    if (Array.isArray(children)) return mapChildren(param, children, toDraft);
  } else if (typeof value === 'bigint' || Number.isSafeInteger(value)) {
    return variantsOf(param)?.[Number(value)] ?? String(value);
  } else if (typeof value === 'string' || typeof value === 'boolean') {
    return String(value);
  }
  throw invalid(`This value does not fit the type ${param.type}.`);
}
