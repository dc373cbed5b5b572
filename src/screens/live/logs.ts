import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import type { Address } from 'viem';
import { messageOf } from '../../base/error.ts';
import { emptyRange, type LogRange, newerLogs, olderLogs } from '../../chain/logs.ts';
import { RpcError } from '../../chain/rpc.ts';
import type { Snapshot } from '../../view/live/snapshot.ts';
import { useSession } from '../session.ts';

export interface LiveLogs {
  range: LogRange | undefined;
  error: string | undefined;
  loadOlder(): void;
  /** Starts the request for new logs, and gives the function that adds them once the view's block is known. */
  fetchNewer(): Promise<(latest: bigint) => void>;
}

/** A quiet contract is searched this many windows back before the user has to ask for more. */
const FIRST_WINDOWS = 4;
const ENOUGH_LOGS = 40;
/** After a longer pause, the gap could hold more logs than a node will give. */
const MAX_PAUSE_MS = 120_000;

export function useLogs(address: Address, isWanted: boolean, snapshot: Snapshot): LiveLogs {
  const { rpc } = useSession().connection;
  const [range, setRange] = useState<LogRange>();
  const [error, setError] = useState<string>();
  const state = useRef({ range, snapshot, isBusy: false });
  Object.assign(state.current, { range, snapshot });

  const extend = useCallback(
    async (windows: number) => {
      if (state.current.isBusy) return;
      state.current.isBusy = true;
      let older = state.current.range ?? emptyRange(state.current.snapshot.block.number);
      try {
        for (let window = 0; window < windows && (window === 0 || older.logs.length < ENOUGH_LOGS); window++) {
          older = await olderLogs(rpc, address, older);
          const found = older;
          setRange((now) =>
            now
              ? {
                  ...now,
                  from: found.from,
                  span: found.span,
                  logs: [...now.logs, ...found.logs.filter((log) => log.block < now.from)],
                }
              : found,
          );
        }
        setError(undefined);
      } catch (failure) {
        setError(messageOf(failure));
      } finally {
        state.current.isBusy = false;
      }
    },
    [rpc, address],
  );

  const isEmpty = range === undefined;
  useEffect(() => {
    if (!isWanted) setRange(undefined);
    else if (isEmpty) void extend(FIRST_WINDOWS);
  }, [isWanted, isEmpty, extend]);

  const fetchNewer = useCallback(async () => {
    const { range: known, snapshot: last } = state.current;
    const restart = (): void => setRange(undefined);
    if (!known || Date.now() - last.receivedAt > MAX_PAUSE_MS) return restart;
    try {
      const add = await newerLogs(rpc, address, known);
      return (latest: bigint) => setRange((now) => now && add(now, latest));
    } catch (failure) {
      if (failure instanceof RpcError) return restart;
      throw failure;
    }
  }, [rpc, address]);

  return useMemo(
    () => ({ range, error, fetchNewer, loadOlder: () => void extend(1) }),
    [range, error, fetchNewer, extend],
  );
}
