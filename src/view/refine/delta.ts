import * as z from 'zod/mini';
import { SanctumError } from '../../base/error.ts';

/** All that a model can ask for. `vet.ts` decides how much of it is granted. */
export interface Delta {
  title?: string;
  fields?: FieldChange[];
  forms?: FormChange[];
}

export interface FieldChange {
  id: string;
  label?: string;
  group?: string;
  sparkline?: boolean;
}

export interface FormChange {
  signature: string;
  label?: string;
  /** A `path` is a position, as `1`, or a tuple's member, as `1.0`. */
  params?: { path: string; label?: string }[];
}

const MAX_ENTRIES = 200;

/** Models write null for what they leave alone. */
function maybe<Value>(shape: z.ZodMiniType<Value>): z.ZodMiniType<Value | undefined> {
  return z.pipe(
    z.transform((value): unknown => value ?? undefined),
    z.optional(shape),
  );
}

function listOf<Entry>(entry: z.ZodMiniType<Entry>): z.ZodMiniType<Entry[] | undefined> {
  return maybe(z.array(entry).check(z.maxLength(MAX_ENTRIES)));
}

const id = z.string().check(z.maxLength(1_000));
const text = maybe(z.string().check(z.trim(), z.maxLength(200)));
const path = z.union([id, z.pipe(z.int(), z.transform(String))]);

/** Keys that are not listed here are dropped. */
export const deltaShape: z.ZodMiniType<Delta> = z.object({
  title: text,
  fields: listOf(z.object({ id, label: text, group: text, sparkline: maybe(z.boolean()) })),
  forms: listOf(z.object({ signature: id, label: text, params: listOf(z.object({ path, label: text })) })),
});

/** The delta in a reply, which may come after the model's reasoning, or in a code fence. */
export function parseDelta(reply: string): Delta {
  const answer = reply.split('</think>').at(-1) ?? '';
  try {
    return deltaShape.parse(JSON.parse(answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1)));
  } catch {
    throw new SanctumError('model_bad_reply', 'The model’s reply was not the JSON that it was asked for.');
  }
}
