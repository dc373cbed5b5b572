import { createContext, type Dispatch, type SetStateAction, useContext, useMemo, useState } from 'react';
import type { LogRange } from '../../chain/logs.ts';
import type { FormatContext } from '../../schema/format.ts';
import { type Sample, sampleOf } from '../../view/live/history.ts';
import { queriesOf, type Snapshot } from '../../view/live/snapshot.ts';
import type { OpenedView } from '../../view/open.ts';
import { useSession } from '../session.ts';

/** An open view, as of the latest block that could be read. `Follower` keeps it current. */
export interface LiveState {
  view: OpenedView;
  snapshot: Snapshot;
  samples: readonly Sample[];
  logs?: { range: LogRange | undefined; error: string | undefined; loadOlder(): void };
  /** Why the values are old, when they are. Nothing is sent meanwhile. */
  staleReason?: string;
  refresh?(): void;
}

export interface Live extends LiveState {
  formats: FormatContext;
}

export type UpdateLive = Dispatch<SetStateAction<LiveState>>;

export const LiveContext = createContext<Live>(undefined as never);

export function useView(): Live {
  return useContext(LiveContext);
}

export function useLive(view: OpenedView): [Live, UpdateLive] {
  const { connection, account } = useSession();
  const opened = (): LiveState => ({ view, snapshot: view.snapshot, samples: [sampleOf(view.schema, view.snapshot)] });
  const [state, update] = useState(opened);
  if (state.view !== view) update({ ...state, ...opened() });

  const { schema } = state.view;
  // Until the new account's figures arrive, the old account's are not shown in their place.
  const snapshot = useMemo(() => {
    if (state.snapshot.account === account) return state.snapshot;
    const shared = queriesOf(schema, undefined).queries;
    const answers = Object.entries(state.snapshot.answers).filter(
      ([id]) => shared.has(id) && !schema.reads[id]?.caller,
    );
    return { ...state.snapshot, answers: Object.fromEntries(answers) };
  }, [state.snapshot, account, schema]);
  const formats = useMemo(() => ({ tokens: schema.tokens, native: connection.chain.native }), [schema, connection]);
  return [useMemo(() => ({ ...state, snapshot, formats }), [state, snapshot, formats]), update];
}

/** The chain's clock in seconds, or this machine's where that is later: an idle chain's next block takes the real time. */
export function clockOf({ block, receivedAt }: Snapshot): bigint {
  return BigInt(Math.floor(Math.max(Date.now(), Number(block.timestamp) * 1000 + Date.now() - receivedAt) / 1000));
}
