import type { AbiParameter } from 'viem';
import { listOf, membersOf } from './signature.ts';
import { invalid } from './text/leaf.ts';
import { childCount, childParam, isComposite, withPath } from './text/shape.ts';
import { splitComposite } from './text/split.ts';

export { childParam, isComposite };

/** What a form holds: a field's text, or the drafts of a list's elements or a tuple's members, by position. */
export type Draft = string | Draft[];

/** A fixed list with more fields than this starts with no rows: nobody fills it in by hand, and it can be pasted. */
export const MAX_BLANK_FIELDS = 1024;
/** Several times the calldata that nodes accept in one transaction, even when written as hex. */
export const MAX_PASTED_LENGTH = 2_000_000;

/** Blank fields in the shape of the type. A dynamic list starts with no rows. */
export function emptyDraft(param: AbiParameter): Draft {
  if (!isComposite(param)) return '';
  const isTooLong = listOf(param.type) && blankFields(param) > MAX_BLANK_FIELDS;
  const length = isTooLong ? 0 : (childCount(param) ?? 0);
  return Array.from({ length }, (_, index) => emptyDraft(childParam(param, index)));
}

function blankFields(param: AbiParameter): number {
  const list = listOf(param.type);
  if (list) return list.length ? list.length * blankFields(childParam(param, 0)) : 1;
  return membersOf(param)?.reduce((sum, member) => sum + blankFields(member), 0) || 1;
}

/** Spreads one pasted text over the fields of its type. The shape is checked, but not what the fields hold. */
export function splitDraft(param: AbiParameter, text: string): Draft {
  if (!isComposite(param)) return text;
  return withPath(param, () => {
    if (text.length > MAX_PASTED_LENGTH)
      throw invalid(`The text is over the limit of ${MAX_PASTED_LENGTH} characters.`);
    return splitComposite(param, text);
  });
}

/** The one text that `splitDraft` turns back into this draft, whatever its fields hold. */
export function joinDraft(param: AbiParameter, draft: Draft): string {
  if (typeof draft === 'string') return draft;
  const cells = draft.map((part, index) => {
    const child = childParam(param, index);
    if (typeof part !== 'string') return joinDraft(child, part);
    return child.type !== 'string' && /^[\w.-]+$/.test(part) ? part : JSON.stringify(part);
  });
  return param.type === 'tuple' ? `(${cells.join(', ')})` : `[${cells.join(', ')}]`;
}
