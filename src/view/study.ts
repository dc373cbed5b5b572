// What is learned after a view has opened: names first, then a descriptor, and behaviour over both.
import { type Address, zeroAddress } from 'viem';
import type { Connection } from '../chain/connection.ts';
import { askFor } from '../chain/query.ts';
import { readTokens } from '../chain/tokens.ts';
import { findToken } from '../schema/format.ts';
import type { FormParam, FunctionForm, ViewSchema } from '../schema/schema.ts';
import { addMeanings } from './meaning/meanings.ts';
import type { View } from './open.ts';

/** A change to what a schema's parameters mean. */
export type Lesson = (schema: ViewSchema) => ViewSchema;

export const UNPROBED = 'What its functions do could not be checked against their names.';

export function noting(note: string): Lesson {
  return (schema) => ({ ...schema, notes: [...schema.notes, note] });
}

/** The view's schema with its parameters' meanings, the lessons applied in order, and every token that they name read. */
export async function study(
  connection: Connection,
  { contract, schema }: View,
  lessons: readonly Lesson[] = [],
): Promise<ViewSchema> {
  const named = await withGettersRead(connection, contract.address, addMeanings(schema, contract.abi));
  const taught = lessons.reduce((current, lesson) => lesson(current), named);
  const mentioned = paramsOf(taught).flatMap(({ meaning, choices = [] }) => [
    meaning.tokenPath === '@.to' ? contract.address : meaning.token,
    ...(meaning.tokens ?? []),
    ...choices.map((choice) => choice.token),
  ]);
  const unread = [...new Set(mentioned)].filter(
    (token): token is Address => token !== undefined && !findToken(taught.tokens, token),
  );
  return { ...taught, tokens: [...taught.tokens, ...(await readTokens(connection, unread))] };
}

/** Code whose maker is proven does what its template says, so running it would teach nothing. */
export function isWorthProbing({ classified_by, action_forms }: ViewSchema): boolean {
  return classified_by === 'selectors' && action_forms.length > 0;
}

async function withGettersRead(connection: Connection, to: Address, schema: ViewSchema): Promise<ViewSchema> {
  const getters = [...new Set(paramsOf(schema).flatMap(({ meaning }) => meaning.tokenGetter ?? []))];
  if (getters.length === 0) return schema;
  const tokens = await askFor(
    connection,
    Object.fromEntries(getters.map((fn) => [fn, { to, fn, returns: 'address' }])),
  );
  const resolve = (param: FormParam): FormParam => {
    const token = tokens[param.meaning.tokenGetter ?? ''] as Address | undefined;
    const meaning = token && token !== zeroAddress ? { ...param.meaning, token } : param.meaning;
    return { ...param, meaning, components: param.components?.map(resolve) };
  };
  const resolveAll = <Form extends FunctionForm>(forms: Form[]): Form[] =>
    forms.map((form) => ({ ...form, params: form.params.map(resolve) }));
  return { ...schema, action_forms: resolveAll(schema.action_forms), query_forms: resolveAll(schema.query_forms) };
}

function paramsOf({ action_forms, query_forms }: ViewSchema): FormParam[] {
  const flatten = (param: FormParam): FormParam[] => [param, ...(param.components ?? []).flatMap(flatten)];
  return [...action_forms, ...query_forms].flatMap((form) => form.params.flatMap(flatten));
}
