import type { Address } from 'viem';
import type { Connection } from '../chain/connection.ts';
import { type Answer, ask } from '../chain/query.ts';
import { readsOf } from '../schema/evaluate.ts';
import type { DisplayField, ViewSchema } from '../schema/schema.ts';
import { queriesOf } from '../view/live/snapshot.ts';

/** By protocol id, the answers that each view's headline needs. */
export type Headlines = Record<string, Record<string, Answer> | undefined>;

export function headlineOf({ display_fields: fields }: ViewSchema): DisplayField | undefined {
  return (
    fields.find((field) => field.prominence === 'headline') ?? fields.find((field) => field.prominence === 'primary')
  );
}

/** Reads the headline figures of any number of views in one multicall, which has started when this returns. */
export async function readHeadlines(
  connection: Connection,
  schemas: readonly ViewSchema[],
  account: Address | undefined,
): Promise<Headlines> {
  const plans = schemas.map((schema) => {
    const field = headlineOf(schema);
    return { id: schema.protocol_id, ...queriesOf(schema, account, field ? readsOf(field.value) : []) };
  });
  const all = plans.flatMap(({ queries }) => [...queries.values()]);
  // Calls are grouped by caller, and a read that names none does not mind having one.
  const from = all.find((query) => query.from)?.from;
  const asked = all.map((query) => ({ ...query, from }));
  const { answers } = asked.length > 0 ? await ask(connection, asked) : { answers: [] };
  let next = 0;
  return Object.fromEntries(
    plans.map(({ id, queries, unasked }) => [
      id,
      { ...unasked, ...Object.fromEntries([...queries.keys()].map((read) => [read, answers[next++] as Answer])) },
    ]),
  );
}
