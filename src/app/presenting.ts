// How a view is worded and arranged: the model's delta, and over it the user's own copy.
import { liveQuery } from 'dexie';
import { createElement, type ReactElement } from 'react';
import { useStore } from 'zustand';
import { createStore } from 'zustand/vanilla';
import { messageOf } from '../base/error.ts';
import type { ViewSchema } from '../schema/schema.ts';
import { CustomiseDialog } from '../screens/dialogs/customise-dialog.tsx';
import { useQuery } from '../screens/parts/queries.ts';
import { toast } from '../terminal/widgets/toasts.tsx';
import { readSnapshot } from '../view/live/snapshot.ts';
import type { OpenedView } from '../view/open.ts';
import { applyDelta } from '../view/refine/apply.ts';
import { applyCustom, type Custom, customShape, isEmptyCustom } from '../view/refine/custom.ts';
import type { Delta } from '../view/refine/delta.ts';
import { type Refinement, Refiner, readRefinement, stampOf } from '../view/refine/refiner.ts';
import { chainFor, connectionTo } from './network.ts';
import { database } from './storage/database.ts';
import { settings } from './storage/settings.ts';

export type Present = (schema: ViewSchema) => ViewSchema;

/** At a few kilobytes each. */
const MAX_REFINEMENTS = 2_000;

const refiner = new Refiner({
  model: () => settings.getState().model,
  load: (key) => database.refinements.get(key),
  save: saveRefinement,
  withoutAccount,
  onFailure: (error) => toast(`Labels were not refined. ${messageOf(error)}`, 'high'),
});

/** The delta in use on the open view, which the user's edits are made against. */
const shown = createStore<{ key?: string; delta?: Delta }>(() => ({}));

/** Calls back once storage has been read, and whenever the delta, the model setting or the user's copy changes. */
export function followPresentation(view: OpenedView, onChange: (present: Present) => void): () => void {
  const key = view.schema.protocol_id;
  let stored: [refinement: unknown, custom: unknown] | undefined;
  let published: string | undefined;

  const publish = (): void => {
    if (!stored) return;
    const { model } = settings.getState();
    const delta = model && readRefinement(stored[0], stampOf(view, model))?.delta;
    const custom = customShape.safeParse(stored[1]).data ?? {};
    const outline = JSON.stringify([delta, custom]);
    if (outline === published) return;
    published = outline;
    shown.setState({ key, delta });
    onChange((schema) => applyCustom(delta ? applyDelta(schema, delta) : schema, custom));
  };
  // Where storage is blocked nothing could be cached, so the model is not asked and the view stays as it is.
  const request = (): void => void refiner.request(view, 'open').catch(() => undefined);
  const storage = liveQuery(() => Promise.all([database.refinements.get(key), database.customs.get(key)])).subscribe({
    next(found) {
      stored = found;
      publish();
    },
    error: () => undefined,
  });
  const leaveSettings = settings.subscribe(({ model }, before) => {
    if (JSON.stringify(model) === JSON.stringify(before.model)) return;
    publish();
    request();
  });
  request();
  return () => {
    storage.unsubscribe();
    leaveSettings();
  };
}

/** For a discovered contract, so that its labels are ready when it is opened. It does nothing without a model. */
export function refineInBackground(view: OpenedView): void {
  refiner.request(view, 'background').catch(() => undefined);
}

export interface CustomisingProps {
  /** As it was before `present`, which takes hidden fields out. */
  schema: ViewSchema;
  onClose(): void;
}

export function Customising({ schema, onClose }: CustomisingProps): ReactElement | null {
  const key = schema.protocol_id;
  const delta = useStore(shown, (state) => (state.key === key ? state.delta : undefined));
  const saved = useQuery({ queryKey: ['custom', key], queryFn: () => loadCustom(key) });
  if (saved.isPending || !saved.isFetchedAfterMount) return null;
  return createElement(CustomiseDialog, {
    key,
    schema: delta ? applyDelta(schema, delta) : schema,
    saved: saved.data ?? {},
    onSave: (custom) => saveCustom(key, custom),
    onClose,
  });
}

async function loadCustom(key: string): Promise<Custom> {
  return customShape.safeParse(await database.customs.get(key)).data ?? {};
}

async function saveCustom(key: string, custom: Custom): Promise<void> {
  await (isEmptyCustom(custom) ? database.customs.delete(key) : database.customs.put(custom, key));
  void navigator.storage?.persist();
}

async function saveRefinement(key: string, refinement: Refinement): Promise<void> {
  const { refinements } = database;
  await refinements.put(refinement, key);
  if ((await refinements.count()) <= MAX_REFINEMENTS) return;
  const ages: [key: string, savedAt: number][] = [];
  await refinements.each((entry, { primaryKey }) => ages.push([primaryKey, Number((entry as Refinement).savedAt)]));
  const oldest = ages.sort(([, a], [, b]) => a - b).slice(0, MAX_REFINEMENTS / 10);
  await refinements.bulkDelete(oldest.map(([old]) => old));
}

/** If the read fails, the prompt leaves out the values that were read as the account. */
async function withoutAccount(view: OpenedView): Promise<OpenedView> {
  const chain = chainFor(settings.getState(), String(view.contract.chainId));
  if (!chain || !view.snapshot.account) return view;
  return { ...view, snapshot: await readSnapshot(connectionTo(chain), view.schema, {}).catch(() => view.snapshot) };
}
