// Keeps the open view in step with the route. It needs no React, so it starts before the interface.
import type { Address } from 'viem';
import { createStore } from 'zustand/vanilla';
import { looksLikeName, parseAddress } from '../abi/address.ts';
import { SanctumError } from '../base/error.ts';
import type { Connection } from '../chain/connection.ts';
import type { Contract } from '../contract/contract.ts';
import { hasDrifted } from '../contract/drift.ts';
import { readSnapshot } from '../view/live/snapshot.ts';
import { type OpenedView, openView, type View, withAbi } from '../view/open.ts';
import { accountOn, chainFor, connectionTo, resolveNameOn, servicesFor } from './network.ts';
import { type Route, route } from './route.ts';
import { isQuickToOpen, setQuickToOpen } from './storage/quick.ts';
import { hasVisited, settings } from './storage/settings.ts';

export interface Opening {
  /** Changes when another contract, endpoint or ABI is wanted. */
  key?: string;
  view?: OpenedView;
  error?: unknown;
  /** What to tell the user about the view, once. */
  news?: string;
}

const RETRY_MS = 5_000;

export const opening = createStore<Opening>(() => ({}));

let attempt = 0;
let finished = 0;
let isStorageReady = hasVisited;

export function startOpening(): void {
  const follow = (): void => {
    const { chain, target, abi } = route.getState();
    const key = target && JSON.stringify([chainFor(settings.getState(), chain), target.toLowerCase(), abi]);
    if (key === opening.getState().key) return;
    opening.setState({ key }, true);
    void reopen();
  };
  route.subscribe(follow);
  settings.subscribe(follow);
  follow();
}

/** Makes the view again. The present one stays on the screen until the new one is ready. */
export async function reopen(): Promise<void> {
  const mine = ++attempt;
  const isCurrent = (): boolean => mine === attempt;
  const wanted = route.getState();
  const chain = chainFor(settings.getState(), wanted.chain);
  if (!wanted.target || !chain) return;
  const connection = connectionTo(chain);
  const account = accountOn(chain, settings.getState())?.address;
  try {
    const address = looksLikeName(wanted.target)
      ? await resolveNameOn(chain, wanted.target)
      : parseAddress(wanted.target);
    const key = `${chain.id}:${address.toLowerCase()}`;
    const isQuick = isQuickToOpen(key);
    const cached =
      wanted.abi || isQuick ? Promise.resolve(undefined) : fromStorage((database) => database.loadView(key));
    const fresh = openView(connection, address, {
      account,
      services: servicesFor(chain, settings.getState()),
      amend: async (contract) =>
        isQuick && contract.abiSource !== 'bytecode' ? contract : amend(contract, wanted, key, cached),
      onBetter: () => isCurrent() && void reopen(),
    });
    if (!opening.getState().view) {
      void revive(connection, cached, account).then(
        (view) => view && isCurrent() && !opening.getState().view && show(view),
      );
    }
    const view = await fresh;
    if (isCurrent()) show(view);
  } catch (error) {
    if (!isCurrent()) return;
    const isFinal = error instanceof SanctumError && /^(no_code|invalid_|name_not_found|abi_)/.test(error.code);
    opening.setState(isFinal ? { error, view: undefined } : { error });
    if (!isFinal) setTimeout(() => isCurrent() && reopen(), RETRY_MS);
  } finally {
    finished = Math.max(finished, mine);
  }
}

/** Every refresh reports a change of code until the new view is in, and none of them should start it over. */
export function followDrift(): void {
  if (finished === attempt) void reopen();
}

/** Called once the first values are on the screen. From then on, views are cached as they open. */
export function startCaching(): void {
  isStorageReady = true;
  const save = ({ view }: Opening, before?: Opening): void => {
    if (!view || view === before?.view || view.contract.isProvisional || view.contract.abiSource === 'link') return;
    void fromStorage(async (database) => {
      await database.saveView(view);
      const isPlain =
        view.contract.abiSource === 'sourcify' &&
        view.contract.hops.length === 0 &&
        view.schema.classified_by !== 'selectors';
      setQuickToOpen(view.schema.protocol_id, isPlain && !(await database.loadAbi(view.schema.protocol_id)));
    });
  };
  save(opening.getState());
  opening.subscribe(save);
}

function show(view: OpenedView): void {
  const before = opening.getState().view;
  const outline = ({ contract, schema }: View): unknown => [contract, { ...schema, generated_at: 0 }];
  if (before && isEqual(outline(before), outline(view))) return;
  const isUpgraded = before && before.contract.fingerprint !== view.contract.fingerprint;
  opening.setState({
    view,
    error: undefined,
    news: isUpgraded ? 'The code behind this address has changed. The view was made again.' : undefined,
  });
}

/** A cached view with fresh values, unless the code has changed since. One round trip. */
async function revive(
  connection: Connection,
  cached: Promise<View | undefined>,
  account?: Address,
): Promise<OpenedView | undefined> {
  const view = await cached;
  if (!view) return undefined;
  const checks = Promise.all([
    readSnapshot(connection, view.schema, { account }),
    hasDrifted(connection, view.contract, { thorough: true }),
  ]);
  // A failure here is also met, and reported, by the fresh view that is opening alongside.
  return checks.then(([snapshot, isChanged]) => (isChanged ? undefined : { ...view, snapshot })).catch(() => undefined);
}

/** The user's own ABI comes first, then a verified one, also from an earlier visit, and only then a link's. */
async function amend(
  contract: Contract,
  { abi }: Route,
  key: string,
  cached: Promise<View | undefined>,
): Promise<Contract> {
  const pasted = await fromStorage((database) => database.loadAbi(key));
  if (pasted?.fingerprint === contract.fingerprint) return withAbi(contract, { ...pasted, source: 'pasted' });
  if (pasted) contract.notes.push('The ABI that you pasted was for earlier code, and is not being used.');
  if (contract.abiSource !== 'bytecode') return contract;
  const known = (await cached)?.contract;
  if (known?.fingerprint === contract.fingerprint && /^(sourcify|etherscan)$/.test(known.abiSource)) return known;
  if (!abi) return contract;
  const [linked] = await (await import('../abi/read.ts')).readAbis(abi);
  return linked ? withAbi(contract, { abi: linked.abi, source: 'link' }) : contract;
}

/** Storage may be blocked or full, and views open without it. */
async function fromStorage<Found>(
  use: (database: typeof import('./storage/database.ts')) => Promise<Found>,
): Promise<Found | undefined> {
  return isStorageReady ? import('./storage/database.ts').then(use).catch(() => undefined) : undefined;
}

function isEqual(a: unknown, b: unknown): boolean {
  const sorted = (_: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([x], [y]) => (x < y ? -1 : 1)))
      : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}
