import { useQueries } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import { getAddress } from 'viem';
import type { Draft } from '../../abi/draft.ts';
import { messageOf } from '../../base/error.ts';
import { readTokens } from '../../chain/tokens.ts';
import type { FormParam } from '../../schema/schema.ts';
import { type FormReading, readForm } from '../../view/forms/fields.ts';
import type { FormContext, Found } from '../../view/forms/leaf.ts';
import { clockOf, useView } from '../live/live.ts';
import { queryClient } from '../parts/queries.ts';
import { useSession } from '../session.ts';

/** Long enough that a name or an amount is not looked up at every keystroke. */
const TYPING_PAUSE_MS = 250;
/** A pasted list could otherwise start thousands of requests. */
const MAX_LOOKUPS = 200;

/** What the form's texts mean, with ENS names and tokens looked up as they are typed. */
export function useReading(params: readonly FormParam[], drafts: readonly Draft[]): FormReading {
  const { view, snapshot, formats } = useView();
  const { connection, account, resolveName } = useSession();
  const { chainId, address } = view.contract;
  const [wanted, setWanted] = useState('');
  const lookups = useSettled(wanted).split('\n').filter(Boolean);

  const find = async (lookup: string): Promise<Found> => {
    const subject = lookup.slice(lookup.indexOf(':') + 1);
    return lookup.startsWith('name:')
      ? { address: await resolveName(subject) }
      : { token: (await readTokens(connection, [getAddress(subject)]))[0] };
  };
  const queries = lookups
    .slice(0, MAX_LOOKUPS)
    .map((lookup) => ({ queryKey: ['lookup', chainId, lookup], queryFn: () => find(lookup), staleTime: 60_000 }));
  const results = useQueries({ queries }, queryClient);
  const tooMany = { error: `A form can look up at most ${MAX_LOOKUPS} names and tokens.` };
  const answers = JSON.stringify(
    lookups.map((lookup, index) => {
      const result = results[index];
      return [lookup, result?.error ? { error: messageOf(result.error) } : result ? result.data : tooMany];
    }),
  );

  const reading = useMemo(() => {
    const found: FormContext['found'] = Object.fromEntries(JSON.parse(answers));
    return readForm(params, drafts, { ...formats, chainId, address, account, found, now: clockOf(snapshot, chainId) });
  }, [params, drafts, formats, chainId, address, account, snapshot, answers]);
  const needed = [...new Set(reading.fields.flatMap((field) => field.lookup ?? []))].join('\n');
  if (needed !== wanted) setWanted(needed);
  return reading;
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
