import { type RefObject, useLayoutEffect, useMemo } from 'react';
import { create } from 'zustand';
import type { Draft } from '../../abi/draft.ts';
import type { FormParam } from '../../schema/schema.ts';
import { keyOf } from '../../schema/token-path.ts';
import { initialDraft } from '../../view/forms/fields.ts';
import type { Form } from '../../view/forms/form.ts';
import { draftsFromLink } from '../../view/forms/link.ts';

export interface Typed {
  drafts: Draft[];
  /** By parameter: its text came from a link, and the user has not replaced it. */
  isFromLink: boolean[];
  /** The link's values that have been taken in, so that they are taken only once. */
  linked?: Record<string, string>;
}

/** What has been typed outlives tabs, a new schema and a failed transaction. It lasts until the page is closed. */
const useTyped = create<Record<string, Typed | undefined>>(() => ({}));

export interface Sources {
  slippage: string;
  linked: Record<string, string> | undefined;
  /** Values from the row that opened the form. They are taken once. */
  preset: RefObject<Record<string, string> | undefined>;
}

export function useDrafts(
  viewId: string,
  form: Form,
  { slippage, linked, preset }: Sources,
): [Typed, (typed: Typed) => void] {
  const { params } = form;
  // Text that was typed in one unit is never read in another.
  const key = `${viewId}/${form.id}/${unitsOf(params)}`;
  const stored = useTyped((all) => all[key]);
  const typed = useMemo((): Typed => {
    const blank = params.map((param) => (param.role === 'slippage' ? slippage : initialDraft(param)));
    if (!linked || linked === stored?.linked) return stored ?? { drafts: blank, isFromLink: params.map(() => false) };
    const texts = draftsFromLink(params, linked);
    return {
      linked,
      drafts: blank.map((draft, index) => texts[index] ?? draft),
      isFromLink: texts.map((text) => text !== undefined),
    };
  }, [stored, linked, params, slippage]);
  const save = (next: Typed): void => useTyped.setState({ [key]: next });

  useLayoutEffect(() => {
    const values = preset.current;
    preset.current = undefined;
    if (values) save({ ...typed, drafts: typed.drafts.map((draft, index) => values[keyOf(params, index)] ?? draft) });
  });
  return [typed, save];
}

function unitsOf(params: readonly FormParam[]): string {
  const units = params.map(
    ({ components, abi_type, meaning: { format, token, tokens, tokenPath, decimals }, optional }) =>
      components
        ? unitsOf(components)
        : /int/.test(abi_type) && !optional
          ? [format, token, tokens, tokenPath, decimals]
          : '',
  );
  return units.join();
}
