// The user's ERC-7730 descriptors. The files are kept as they came, and read afresh each time.
import * as z from 'zod/mini';
import type { ViewSchema } from '../../schema/schema.ts';
import { applyDescriptor } from '../../view/descriptor/apply.ts';
import { descriptorFrom, fetchText, type Origin } from '../../view/descriptor/source.ts';
import type { Lesson } from '../../view/study.ts';
import { database } from './database.ts';

const keptShape = z.object({
  origin: z.union([z.literal('registry'), z.object({ text: z.string() }), z.object({ url: z.string() })]),
  files: z.record(z.string(), z.string()),
});

/** Refuses a descriptor that is for another contract. */
export async function keepDescriptor(schema: ViewSchema, origin: Origin): Promise<void> {
  const files: Record<string, string> = {};
  const fetchOnce = async (url: string): Promise<string> => {
    files[url] ??= await fetchText(url);
    return files[url];
  };
  applyDescriptor(schema, await descriptorFrom(origin, schema, fetchOnce));
  await database.descriptors.put({ origin, files }, schema.protocol_id);
}

export function forgetDescriptor(schema: ViewSchema): Promise<void> {
  return database.descriptors.delete(schema.protocol_id);
}

/** It rejects when the kept descriptor no longer fits, as after an upgrade. */
export async function keptDescriptor(schema: ViewSchema): Promise<Lesson | undefined> {
  const kept = keptShape.safeParse(await database.descriptors.get(schema.protocol_id).catch(() => undefined)).data;
  if (!kept) return undefined;
  const descriptor = await descriptorFrom(kept.origin, schema, async (url) => kept.files[url] ?? '');
  applyDescriptor(schema, descriptor);
  return (current) => applyDescriptor(current, descriptor);
}
