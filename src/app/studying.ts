import type { Hex } from 'viem';
import * as z from 'zod/mini';
import { messageOf } from '../base/error.ts';
import type { Connection } from '../chain/connection.ts';
import type { ViewSchema } from '../schema/schema.ts';
import type { OpenedView } from '../view/open.ts';
import { applyFindings } from '../view/probe/apply.ts';
import { type Findings, findingsShape } from '../view/probe/findings.ts';
import { probeInWorker } from '../view/probe/in-worker.ts';
import { isWorthProbing, type Lesson, noting, study, UNPROBED } from '../view/study.ts';
import { database } from './storage/database.ts';

export interface Studied {
  schema: ViewSchema;
  hasDescriptor: boolean;
  /** The writes that a limit kept from being run. Each is probed when its form is opened. */
  unprobed: Hex[];
}

const cachedShape = z.object({ code: z.string(), savedAt: z.number(), findings: findingsShape });
/** Findings also depend on state, such as which token a contract has been set to take. */
const FINDINGS_LIFE_MS = 3_600_000;
const MAX_CACHED_FINDINGS = 500;

/** `also` names a write that must be among those probed. */
export async function studyView(
  connection: Connection,
  view: OpenedView,
  signal: AbortSignal,
  also?: Hex,
): Promise<Studied> {
  const probing = isWorthProbing(view.schema)
    ? findingsOf(connection, view, signal, also).catch((error: Error) => error)
    : undefined;
  const [descriptor, findings] = await Promise.all([descriptorLesson(view.schema), probing]);
  const behaviour: Lesson | undefined =
    findings &&
    (findings instanceof Error
      ? noting(`${UNPROBED} ${messageOf(findings)}`)
      : (schema) => applyFindings(schema, findings));
  const schema = await study(
    connection,
    view,
    [descriptor, behaviour].filter((lesson) => lesson !== undefined),
  );
  const isCutShort = findings && !(findings instanceof Error) && !findings.isComplete;
  const left = isCutShort
    ? view.schema.action_forms.filter((form) => form.prominence !== 'admin' && !hasRun(findings, form.selector))
    : [];
  return { schema, hasDescriptor: descriptor !== undefined, unprobed: left.map((form) => form.selector) };
}

async function findingsOf(
  connection: Connection,
  { contract, schema }: OpenedView,
  signal: AbortSignal,
  also?: Hex,
): Promise<Findings> {
  const key = schema.protocol_id;
  // Another ABI for the same code has other functions to run.
  const code = `${contract.fingerprint}:${schema.action_forms.map((form) => form.selector)}`;
  const cached = cachedShape.safeParse(await database.findings.get(key).catch(() => undefined)).data;
  const known = cached?.code === code && Date.now() - cached.savedAt < FINDINGS_LIFE_MS ? cached : undefined;
  if (known && (!also || hasRun(known.findings, also))) return known.findings;

  const first = known?.findings ?? (await probeInWorker(connection, contract, schema, { signal }));
  const more =
    also && !hasRun(first, also)
      ? await probeInWorker(connection, contract, schema, { signal, only: [also] })
      : undefined;
  const findings = { ...first, functions: [...(more?.functions ?? []), ...first.functions] };
  if (contract.abiSource !== 'link')
    void save(key, { code, savedAt: known?.savedAt ?? Date.now(), findings }).catch(() => {});
  return findings;
}

async function save(key: string, cached: z.infer<typeof cachedShape>): Promise<void> {
  if ((await database.findings.count()) >= MAX_CACHED_FINDINGS) await database.findings.clear();
  await database.findings.put(cached, key);
}

function hasRun({ functions }: Findings, selector: Hex): boolean {
  return functions.some((found) => found.selector === selector && found.outcome !== 'cut');
}

async function descriptorLesson(schema: ViewSchema): Promise<Lesson | undefined> {
  if (!(await database.descriptors.get(schema.protocol_id).catch(() => undefined))) return undefined;
  const { keptDescriptor } = await import('./storage/descriptors.ts');
  return keptDescriptor(schema).catch((error) => noting(`Your descriptor is not being used. ${messageOf(error)}`));
}
