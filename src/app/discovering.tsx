// Keeps discovery on the chain and account in use, and hands the home screen its lists.
import { type ReactElement, useMemo } from 'react';
import type { Address } from 'viem';
import { useStore } from 'zustand';
import { createStore } from 'zustand/vanilla';
import { messageOf } from '../base/error.ts';
import type { Chain } from '../chain/chains.ts';
import type { Connection } from '../chain/connection.ts';
import { SANDBOX_CHAIN_ID } from '../chain/sandbox.ts';
import { hasDrifted } from '../contract/drift.ts';
import { createDiscovery, type Discovery, type DiscoveryState, type ViewGenerated } from '../discovery/discovery.ts';
import { readHeadlines } from '../discovery/headlines.ts';
import type { ViewSchema } from '../schema/schema.ts';
import { Home } from '../screens/home/home.tsx';
import type { Watched } from '../screens/home/watch-list.tsx';
import { useQuery } from '../screens/parts/queries.ts';
import { useSession } from '../screens/session.ts';
import type { Settings } from '../screens/settings.ts';
import { type OpenedView, openView, type View, withAbi } from '../view/open.ts';
import { accountOn, chainFor, connectionTo, servicesFor } from './network.ts';
import { opening, reopen } from './opening.ts';
import { route } from './route.ts';
import { loadAbi, loadView, saveView } from './storage/database.ts';
import { cacheView, findStorage } from './storage/discovered.ts';
import { type Pin, pins, unpin } from './storage/pins.ts';
import { changeSettings, settings } from './storage/settings.ts';

const POLL_MS = 5_000;
/** With a socket, a view refreshes every second. */
const MIN_GAP_MS = 4_000;
/** Polls made straight after one another on the home screen, to start up or to name a new pool. */
const MAX_FOLLOW_UPS = 2;
const RELOAD_MS = 30_000;

const running = createStore<{ key?: string; discovery?: Discovery }>(() => ({}));
const idle = createStore<DiscoveryState>(() => ({ finds: [], watched: 0 }));
let polledAt = 0;

/** Called once, after the first paint. It makes no request by itself. */
export function startDiscovery(): void {
  const follow = (): void => {
    const current = settings.getState();
    const chain = chainFor(current, route.getState().chain);
    const account = chain && accountOn(chain, current)?.address;
    const isOn = chain !== undefined && discoversOn(chain, current);
    const key = isOn ? JSON.stringify([chain, account, servicesFor(chain, current)]) : undefined;
    if (key === running.getState().key) return;
    running.setState({ key, discovery: isOn ? discoveryOn(chain, account) : undefined });
  };
  route.subscribe(follow);
  settings.subscribe(follow);
  opening.subscribe(({ view }) => view && running.getState().discovery?.adopt(view));
  follow();
}

/** Call it in the same tick as a view's refresh, and its requests travel with the view's. */
export function pollDiscovery(): void {
  if (document.hidden || Date.now() - polledAt < MIN_GAP_MS) return;
  polledAt = Date.now();
  void running.getState().discovery?.poll();
}

export function HomeScreen({
  chains,
  onChain,
}: {
  chains: readonly Chain[];
  onChain(chain: Chain): void;
}): ReactElement {
  const { connection, account } = useSession();
  const { chain } = connection;
  const { key, discovery } = useStore(running);
  const found = useStore(discovery?.state ?? idle);
  const isOn = useStore(settings, (current) => discoversOn(chain, current));
  const all = useStore(pins);
  const pinned = useMemo(() => all.filter((pin) => pin.chainId === chain.id), [all, chain.id]);

  const { data: loaded, dataUpdatedAt } = useQuery({
    queryKey: ['pinned', chain, pinned.map((pin) => pin.id)],
    queryFn: () => loadPinned(connection, pinned),
    staleTime: Infinity,
    refetchInterval: ({ state }) => Object.values(state.data ?? {}).some((one) => one.problem) && RELOAD_MS,
    placeholderData: (before) => before,
  });
  // The only timer: it stops with this screen, and in a hidden tab.
  const { data: headlines, error } = useQuery({
    queryKey: ['home', chain, account, key, dataUpdatedAt],
    queryFn({ signal }) {
      if (discovery && !document.hidden) void pollWithFollowUps(discovery, signal);
      const schemas = pinned.flatMap((pin) => loaded?.[pin.id]?.schema ?? []);
      return readHeadlines(connection, schemas, account);
    },
    refetchInterval: POLL_MS,
  });

  const watched = useMemo(
    () => pinned.map((pin): Watched => ({ ...pin, ...loaded?.[pin.id], answers: headlines?.[pin.id] })),
    [pinned, loaded, headlines],
  );
  return (
    <Home
      chains={chains}
      onChain={onChain}
      watchList={{ rows: watched, problem: error ? messageOf(error) : undefined, onUnpin: (id) => void unpin(id) }}
      discovered={{ ...found, isOn, onSwitch: (discovers) => void changeSettings({ discovers }) }}
    />
  );
}

function discoveryOn(chain: Chain, account: Address | undefined): Discovery {
  const connection = connectionTo(chain);
  const services = servicesFor(chain, settings.getState());
  return createDiscovery({ connection, account, services, storage: findStorage(connection), onGenerated });
}

function discoversOn(chain: Chain, { discovers }: Settings): boolean {
  return discovers ?? chain.id === SANDBOX_CHAIN_ID;
}

async function pollWithFollowUps(discovery: Discovery, signal: AbortSignal): Promise<void> {
  polledAt = Date.now();
  await discovery.poll();
  for (let count = 0; count < MAX_FOLLOW_UPS && discovery.hasBacklog() && !signal.aborted; count++)
    await discovery.poll();
}

function onGenerated({ protocol_id }: ViewGenerated, view: OpenedView): void {
  const isOpen = opening.getState().view?.schema.protocol_id === protocol_id;
  // An open view is cached as it reloads. Neither a cache nor a refinement is worth an error.
  void Promise.allSettled([
    isOpen ? reopen() : cacheView(view),
    import('./presenting.ts').then(({ refineInBackground }) => refineInBackground(view)),
  ]);
}

async function loadPinned(
  connection: Connection,
  pinned: readonly Pin[],
): Promise<Record<string, Pick<Watched, 'schema' | 'problem'>>> {
  const cached = await Promise.all(pinned.map((pin) => loadView(pin.id).catch(() => undefined)));
  const entries = pinned.map(async (pin, index) => {
    const outcome = await schemaOf(connection, pin, cached[index]).then(
      (schema) => ({ schema }),
      (error: unknown) => ({ problem: messageOf(error) }),
    );
    return [pin.id, outcome] as const;
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** The cached view, or a new one if the cache has dropped it or the code has changed. */
async function schemaOf(connection: Connection, { id, address }: Pin, cached: View | undefined): Promise<ViewSchema> {
  if (cached && !(await hasDrifted(connection, cached.contract))) return cached.schema;
  const pasted = await loadAbi(id);
  const view = await openView(connection, address, {
    services: servicesFor(connection.chain, settings.getState()),
    amend: async (contract) =>
      pasted?.fingerprint === contract.fingerprint ? withAbi(contract, { ...pasted, source: 'pasted' }) : contract,
  });
  if (!view.contract.isProvisional) await saveView(view).catch(() => undefined);
  return view.schema;
}
