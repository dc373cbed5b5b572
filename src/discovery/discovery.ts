import type { Address } from 'viem';
import { createStore, type StoreApi } from 'zustand/vanilla';
import { messageOf } from '../base/error.ts';
import { sameAddress } from '../chain/calls.ts';
import type { Connection } from '../chain/connection.ts';
import { readTokens } from '../chain/tokens.ts';
import type { Services } from '../contract/contract.ts';
import { type OpenedView, openView, type View } from '../view/open.ts';
import { poolName } from './factories.ts';
import { type Find, findShape } from './find.ts';
import { Generator } from './generator.ts';
import { ReceiptQueue } from './receipts.ts';
import { Registry } from './registry.ts';
import { type Coverage, type LogFilter, Scanner } from './scanner.ts';
import { giveWay, inSlices } from './slices.ts';
import { Triage } from './triage.ts';
import { lower, type WireLog } from './wire.ts';

export interface FindStorage {
  /** Called in the first poll, so a request that it starts at once travels with that poll's. */
  load(): Promise<unknown[]>;
  save(changed: readonly Find[], dropped: readonly Address[]): Promise<void>;
}

export interface ViewGenerated {
  type: 'chain.protocol_view_generated';
  protocol_id: string;
  chain_id: number;
  method: 'template';
}

export interface DiscoveryOptions {
  connection: Connection;
  services: Services;
  account?: Address;
  storage?: FindStorage;
  onGenerated?(event: ViewGenerated, view: OpenedView): void;
  now?(): number;
}

export interface DiscoveryState {
  /** Those of most interest, the latest first. */
  finds: readonly Find[];
  watched: number;
  coverage?: Coverage;
  /** The endpoint gives logs only for named contracts, so the account is not followed. */
  isLimited?: boolean;
  /** Why the last poll failed. */
  problem?: string;
}

export interface Discovery {
  state: StoreApi<DiscoveryState>;
  /** One round trip, whose requests have all started by the time this returns. It never rejects. */
  poll(): Promise<void>;
  /** Another poll straight away would show more. */
  hasBacklog(): boolean;
  /** A view that the user opened has skipped the gate. */
  adopt(view: View): void;
}

const MAX_LISTED = 1_000;
/** Geth takes 1,000 addresses in a filter. Beyond this many, all logs are fetched and matched here. */
const MAX_FILTERED = 500;
const NAMED_PER_POLL = 20;

export function createDiscovery(options: DiscoveryOptions): Discovery {
  const { connection, services, account, storage, now = Date.now } = options;
  const chainId = connection.chain.id;
  const state = createStore<DiscoveryState>(() => ({ finds: [], watched: 0 }));
  const registry = new Registry();
  const scanner = new Scanner(connection.rpc);
  const triage = new Triage(registry, chainId, account);
  const receipts = new ReceiptQueue();
  const generator = new Generator(
    registry,
    (address) => openView(connection, address, { services, account }),
    announce,
  );
  let restored: Promise<void> | undefined;
  let polling: Promise<void> | undefined;
  let saving: Promise<unknown> = Promise.resolve();
  /** Windows overlap, and so do filters. */
  let lastLogs = new Set<string>();

  function filters(): LogFilter[] {
    const { accountTopic, factories } = triage;
    const isPool = (find: Find): boolean => find.via === 'factory';
    if (!scanner.needsAddresses && [...registry.finds.values()].filter(isPool).length > MAX_FILTERED) return [{}];
    const pools = registry.top(MAX_FILTERED, now(), isPool).map((find) => find.address);
    const named = factories.size > 0 ? [{ address: [...factories.keys(), ...pools] }] : [];
    if (!accountTopic || scanner.needsAddresses) return named;
    return [...named, { topics: [null, accountTopic] }, { topics: [null, null, accountTopic] }];
  }

  async function restore(): Promise<void> {
    // It is only a cache.
    await inSlices((await storage?.load().catch(() => [])) ?? [], (stored) => {
      const find = findShape.safeParse(stored).data;
      if (find) registry.finds.set(find.address, find);
    });
  }

  async function nameNewPools(): Promise<void> {
    const unnamed = registry.top(NAMED_PER_POLL, now(), (find) => find.stage === 'unnamed');
    if (unnamed.length === 0) return;
    const tokens = await readTokens(connection, [...new Set(unnamed.flatMap((find) => find.pool?.tokens ?? []))]);
    const symbols = new Map(tokens.map(({ address, symbol }) => [lower(address), symbol]));
    for (const { address } of unnamed) {
      const find = registry.finds.get(address);
      if (find?.pool && find.stage === 'unnamed')
        registry.put({ ...find, stage: 'named', name: poolName(find.pool, symbols) });
    }
  }

  async function digest(logs: readonly WireLog[]): Promise<void> {
    const seen = new Set<string>();
    const at = now();
    await inSlices(logs, (log) => {
      const id = log.transactionHash + log.logIndex;
      const watched = registry.finds.size;
      const urgency = lastLogs.has(id) || seen.has(id) ? undefined : triage.log(log, at);
      seen.add(id);
      // A new pool was not in this window's filter, so its first trades have yet to be read.
      if (registry.finds.size > watched && watched < MAX_FILTERED) scanner.reread(BigInt(log.blockNumber));
      if (urgency !== undefined) receipts.add(log.transactionHash, urgency);
    });
    if (seen.size > 0) lastLogs = seen;
  }

  async function step(): Promise<void> {
    restored ??= restore();
    // What one poll finds is looked into by the next, so that no poll needs a second round trip.
    const [[scan], fetched] = await Promise.all([
      Promise.allSettled([scanner.scan(filters(), now()), nameNewPools()]),
      receipts.fetch(connection.rpc),
      restored,
    ]);
    for (const receipt of fetched) triage.receipt(receipt, now());
    if (scan.status === 'rejected') throw scan.reason;
    if (scan.value.rewoundTo !== undefined) {
      lastLogs = new Set();
      await registry.rewind(scan.value.rewoundTo);
    }
    await digest(scan.value.logs);
    await giveWay();
    await registry.prune(now());
    void generator.run(now());
    await giveWay();
  }

  function publish(change?: Partial<DiscoveryState>): void {
    const { changed, dropped } = registry.takeChanges();
    const hasChanged = changed.length + dropped.length > 0;
    if (hasChanged) saving = saving.then(() => storage?.save(changed, dropped)).catch(() => undefined);
    const { finds, watched } = state.getState();
    const isOurs = (find: Find): boolean => find.via === 'factory' || sameAddress(find.account, account);
    state.setState({
      ...change,
      watched: registry.finds.size,
      finds:
        hasChanged || watched !== registry.finds.size
          ? registry.top(MAX_LISTED, now(), isOurs).sort((a, b) => b.foundAt - a.foundAt || Number(b.block - a.block))
          : finds,
    });
  }

  function adopt({ contract, schema }: View): void {
    const find = contract.chainId === chainId ? registry.finds.get(lower(contract.address)) : undefined;
    if (!find || find.stage === 'generated') return;
    registry.put({ ...find, stage: 'generated', name: find.pool && find.stage === 'named' ? find.name : schema.title });
    publish();
  }

  function announce(view: OpenedView): void {
    const { protocol_id } = view.schema;
    adopt(view);
    options.onGenerated?.(
      { type: 'chain.protocol_view_generated', protocol_id, chain_id: chainId, method: 'template' },
      view,
    );
  }

  function poll(): Promise<void> {
    polling ??= step()
      .then(() => undefined, messageOf)
      .then((problem) => {
        polling = undefined;
        publish({ problem, coverage: scanner.coverage, isLimited: scanner.needsAddresses });
      });
    return polling;
  }

  function hasBacklog(): boolean {
    const { problem, finds } = state.getState();
    return !problem && (scanner.isBehind || receipts.holdsOwn || finds[0]?.stage === 'unnamed');
  }

  return { state, poll, hasBacklog, adopt };
}
