import { useQuery } from '@tanstack/react-query';
import { createContext, useCallback, useContext, useEffect, useMemo, useRef, useState } from 'react';
import { messageOf } from '../../base/error.ts';
import { followHeads } from '../../chain/heads.ts';
import { hasDrifted } from '../../contract/drift.ts';
import type { FormatContext } from '../../schema/format.ts';
import { backfill, mergeSamples, type Sample, sampleOf } from '../../view/live/history.ts';
import { queriesOf, readSnapshot, type Snapshot } from '../../view/live/snapshot.ts';
import type { OpenedView, View } from '../../view/open.ts';
import { useSession } from '../session.ts';
import { type LiveLogs, useLogs } from './logs.ts';

/** An open view, as of the latest block that could be read. */
export interface Live {
  view: View;
  snapshot: Snapshot;
  samples: readonly Sample[];
  logs: LiveLogs;
  formats: FormatContext;
  /** Why the values are old, when they are. Nothing is sent meanwhile. */
  staleReason: string | undefined;
  refresh(): void;
}

export const LiveContext = createContext<Live>(undefined as never);

export function useView(): Live {
  return useContext(LiveContext);
}

const POLL_MS = 5_000;
/** With a socket announcing blocks, polling only notices that the socket has gone quiet. */
const SUBSCRIBED_POLL_MS = 30_000;
/** Values count as stale once a refresh is this late, without waiting for it to time out. */
const GRACE_MS = 5_000;
/** Some chains make four blocks a second, which is more than anyone reads. */
const MIN_REFRESH_GAP_MS = 1_000;

export function useLive(opened: OpenedView, wantsLogs: boolean, onDrift: () => void): Live {
  const { connection, account } = useSession();
  const { contract, schema } = opened;
  const [latest, setLatest] = useState({
    schema,
    snapshot: opened.snapshot,
    samples: [sampleOf(schema, opened.snapshot)],
  });
  const [isSubscribed, setSubscribed] = useState(false);
  const [lateSince, setLateSince] = useState<Snapshot>();
  if (latest.schema !== schema)
    setLatest({ schema, snapshot: opened.snapshot, samples: [sampleOf(schema, opened.snapshot)] });
  const logs = useLogs(contract.address, wantsLogs, latest.snapshot);
  const interval = isSubscribed ? SUBSCRIBED_POLL_MS : POLL_MS;

  const { error, refetch } = useQuery({
    queryKey: ['view', schema.protocol_id, schema.generated_at, account],
    async queryFn({ signal }) {
      // All three start in one tick, and so share one HTTP request.
      const [snapshot, isChanged, addLogs] = await Promise.all([
        readSnapshot(connection, schema, { account }),
        hasDrifted(connection, contract),
        logs.fetchNewer(),
      ]);
      if (signal.aborted) return null;
      if (isChanged) {
        onDrift();
        throw new Error('The code has changed, and the view is being made again.');
      }
      addLogs(snapshot.block.number);
      setLatest((before) => {
        const kept =
          before.snapshot.account === account
            ? before.samples
            : before.samples.map((sample) => withoutOwnValues(sample, opened));
        const past = kept.filter((sample) => sample.block < snapshot.block.number);
        return before.schema === schema
          ? { schema, snapshot, samples: mergeSamples(past, [sampleOf(schema, snapshot)]) }
          : before;
      });
      return null;
    },
    initialData: () => (latest.snapshot.account === account ? null : undefined),
    staleTime: MIN_REFRESH_GAP_MS,
    refetchInterval: interval,
  });
  const refresh = useCallback(() => void refetch(), [refetch]);

  useEffect(() => {
    const timer = setTimeout(() => setLateSince(latest.snapshot), interval + GRACE_MS);
    return () => clearTimeout(timer);
  }, [latest.snapshot, interval]);

  useEffect(() => {
    backfill(connection, schema, opened.snapshot.block.number).then((past) =>
      setLatest((before) =>
        before.schema === schema ? { ...before, samples: mergeSamples(past, before.samples) } : before,
      ),
    );
  }, [connection, schema, opened.snapshot]);

  useHeads(connection.chain.ws, setSubscribed, () => refetch({ cancelRefetch: false }));

  // Until the new account's figures arrive, the old account's are not shown in their place.
  const snapshot = useMemo(() => {
    if (latest.snapshot.account === account) return latest.snapshot;
    const shared = queriesOf(schema, undefined).queries;
    const answers = Object.entries(latest.snapshot.answers).filter(
      ([id]) => shared.has(id) && !schema.reads[id]?.caller,
    );
    return { ...latest.snapshot, answers: Object.fromEntries(answers) };
  }, [latest.snapshot, account, schema]);
  const formats = useMemo(() => ({ tokens: schema.tokens, native: connection.chain.native }), [schema, connection]);
  const staleReason = error
    ? messageOf(error)
    : lateSince === latest.snapshot
      ? 'The RPC endpoint is slow to answer.'
      : undefined;
  return useMemo(
    () => ({ view: opened, snapshot, samples: latest.samples, logs, formats, staleReason, refresh }),
    [opened, snapshot, latest.samples, logs, formats, staleReason, refresh],
  );
}

/** The chain's clock in seconds, or this machine's where that is later: an idle chain's next block takes the real time. */
export function clockOf({ block, receivedAt }: Snapshot): bigint {
  return BigInt(Math.floor(Math.max(Date.now(), Number(block.timestamp) * 1000 + Date.now() - receivedAt) / 1000));
}

function withoutOwnValues(sample: Sample, { schema }: View): Sample {
  const charted = schema.display_fields.filter((field) => field.widget === 'Sparkline');
  return { ...sample, values: Object.fromEntries(charted.map(({ id }) => [id, sample.values[id]])) };
}

function useHeads(url: string | undefined, onStatus: (isSubscribed: boolean) => void, refresh: () => void): void {
  const current = useRef(refresh);
  current.current = refresh;
  useEffect(() => {
    if (!url) return;
    let last = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const run = (): void => {
      [last, timer] = [Date.now(), undefined];
      if (!document.hidden) current.current();
    };
    const onHead = (): void => {
      timer ??= setTimeout(run, last + MIN_REFRESH_GAP_MS - Date.now());
    };
    const stop = followHeads(url, { onStatus, onHead });
    return () => {
      clearTimeout(timer);
      stop();
    };
  }, [url, onStatus]);
}
