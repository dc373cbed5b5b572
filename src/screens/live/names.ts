import { useEffect } from 'react';
import type { Address } from 'viem';
import { hasNameRegistry } from '../../chain/chains.ts';
import { evaluate } from '../../schema/evaluate.ts';
import { findToken } from '../../schema/format.ts';
import type { Snapshot } from '../../view/live/snapshot.ts';
import type { View } from '../../view/open.ts';
import { useSession } from '../session.ts';
import type { UpdateLive } from './live.ts';

/** Each is one call. */
const MAX_NAMES = 10;

/** Looks up the ENS names of the addresses among a view's values, once for each set of them. */
export function useNames({ schema }: View, { answers }: Snapshot, update: UpdateLive): void {
  const { connection } = useSession();
  const addresses = schema.display_fields.flatMap((field) => {
    const result = field.format === 'Address' ? evaluate(field.value, answers) : undefined;
    const value = result?.ok && typeof result.value === 'string' ? result.value.toLowerCase() : '';
    return /^0x0*[1-9a-f]/.test(value) && !findToken(schema.tokens, value) ? value : [];
  });
  const wanted = [...new Set(addresses)].slice(0, MAX_NAMES).join();

  useEffect(() => {
    if (!wanted || !hasNameRegistry(connection.chain)) return;
    const list = wanted.split(',') as Address[];
    // A name is a nicety: without it the address still shows.
    void import('../../chain/ens.ts')
      .then(({ primaryName }) =>
        Promise.all(list.map(async (address) => [address, await primaryName(connection, address)])),
      )
      .then(
        (entries) => update((before) => ({ ...before, names: Object.fromEntries(entries) })),
        () => {},
      );
  }, [wanted, connection, update]);
}
