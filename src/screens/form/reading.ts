import { useQueries } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import type { Draft } from '../../abi/draft.ts';
import { messageOf } from '../../base/error.ts';
import type { FormParam } from '../../schema/schema.ts';
import { type FormContext, type FormReading, readForm } from '../../view/forms/fields.ts';
import { clockOf, useView } from '../contract/live.ts';
import { queryClient } from '../parts/queries.ts';
import { useSession } from '../session.ts';

/** Long enough that a name or an amount is not looked up at every keystroke. */
const TYPING_PAUSE_MS = 250;

/** What the form's texts mean, with ENS names looked up as they are typed. */
export function useReading(params: readonly FormParam[], drafts: readonly Draft[]): FormReading {
  const { view, snapshot, formats } = useView();
  const { connection, account, resolveName } = useSession();
  const context = useMemo(
    (): FormContext => ({ ...formats, address: view.contract.address, account, now: clockOf(snapshot), names: {} }),
    [formats, view, account, snapshot],
  );
  const plain = useMemo(() => readForm(params, drafts, context), [params, drafts, context]);
  const wanted = useSettled([...new Set(plain.fields.flatMap((field) => field.name ?? []))].join('\n'));
  const names = wanted ? wanted.split('\n') : [];
  const lookups = useQueries(
    {
      queries: names.map((name) => ({
        queryKey: ['name', connection.chain.id, name],
        queryFn: () => resolveName(name),
        staleTime: 60_000,
      })),
    },
    queryClient,
  );
  if (names.length === 0) return plain;
  const found = lookups.map(({ data, error }, index) => [
    names[index],
    error ? { error: messageOf(error) } : data && { address: data },
  ]);
  return readForm(params, drafts, { ...context, names: Object.fromEntries(found) });
}

/** The text once it has stopped changing. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
