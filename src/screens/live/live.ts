import { createContext, type Dispatch, type SetStateAction, useContext, useMemo, useState } from 'react';
import { findChain, LIVE_CHAINS } from '../../chain/chains.ts';
import type { LogRange } from '../../chain/logs.ts';
import type { FormatContext } from '../../schema/format.ts';
import type { ViewSchema } from '../../schema/schema.ts';
import { type Sample, sampleOf } from '../../view/live/history.ts';
import { queriesOf, type Snapshot } from '../../view/live/snapshot.ts';
import type { OpenedView, View } from '../../view/open.ts';
import { useSession } from '../session.ts';

/** An open view, as of the latest block that could be read. `Follower` keeps it current. */
export interface LiveState {
  view: OpenedView;
  snapshot: Snapshot;
  samples: readonly Sample[];
  logs?: { range: LogRange | undefined; error: string | undefined; loadOlder(): void };
  /** Primary ENS names, by address in lower case. */
  names?: Record<string, string | undefined>;
  /** Why the values are old, when they are. Nothing is sent meanwhile. */
  staleReason?: string;
  refresh?(): void;
}

/** What has been learned since a view opened. The schema has the same reads, so the values stay as they are. */
export interface Layers {
  /** The view that they were made for. */
  base: OpenedView;
  schema: ViewSchema;
  /** Names, descriptor and behaviour have all had their say on what the parameters mean. */
  isStudied: boolean;
}

export interface Live extends Omit<LiveState, 'view'> {
  view: View;
  isStudied: boolean;
  formats: FormatContext & Pick<LiveState, 'names'>;
}

export type UpdateLive = Dispatch<SetStateAction<LiveState>>;

export const LiveContext = createContext<Live>(undefined as never);

export function useView(): Live {
  return useContext(LiveContext);
}

export function useLive(view: OpenedView, layers: Layers | undefined): [Live, UpdateLive] {
  const { connection, account } = useSession();
  const opened = (): LiveState => ({ view, snapshot: view.snapshot, samples: [sampleOf(view.schema, view.snapshot)] });
  const [state, update] = useState(opened);
  if (state.view !== view) update({ ...state, ...opened() });

  const { schema, isStudied } = layers?.base === state.view ? layers : { schema: state.view.schema, isStudied: false };
  const shown = useMemo(() => ({ contract: state.view.contract, schema }), [state.view, schema]);
  // Until the new account's figures arrive, the old account's are not shown in their place.
  const snapshot = useMemo(() => {
    if (state.snapshot.account === account) return state.snapshot;
    const shared = queriesOf(schema, undefined).queries;
    const answers = Object.entries(state.snapshot.answers).filter(
      ([id]) => shared.has(id) && !schema.reads[id]?.caller,
    );
    return { ...state.snapshot, answers: Object.fromEntries(answers) };
  }, [state.snapshot, account, schema]);
  const formats = useMemo(
    () => ({ tokens: schema.tokens, native: connection.chain.native, names: state.names }),
    [schema, connection, state.names],
  );
  return [
    useMemo(
      () => ({ ...state, view: shown, isStudied, snapshot, formats }),
      [state, shown, isStudied, snapshot, formats],
    ),
    update,
  ];
}

/** The chain's clock in seconds. A local chain may have been idle for hours, and its next block takes the real time. */
export function clockOf({ block, receivedAt }: Snapshot, chainId: number): bigint {
  const own = Number(block.timestamp) * 1000 + Date.now() - receivedAt;
  return BigInt(Math.floor((findChain(LIVE_CHAINS, chainId) ? own : Math.max(own, Date.now())) / 1000));
}
