import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../base/error.ts';
import { followHeads } from '../../chain/heads.ts';
import { hasDrifted } from '../../contract/drift.ts';
import { backfill, mergeSamples, type Sample, sampleOf } from '../../view/live/history.ts';
import { readSnapshot, type Snapshot } from '../../view/live/snapshot.ts';
import type { OpenedView, View } from '../../view/open.ts';
import { useQuery } from '../parts/queries.ts';
import { useSession } from '../session.ts';
import { type UpdateLive, useView } from './live.ts';
import { useLogs } from './logs.ts';
import { useNames } from './names.ts';

export interface FollowerProps {
  view: OpenedView;
  update: UpdateLive;
  /** Other polling that should share the refresh's HTTP request. */
  onPoll?(): void;
  wantsLogs: boolean;
  /** The code behind the address is no longer what the view was made from. */
  onDrift(): void;
}

const POLL_MS = 5_000;
/** With a socket announcing blocks, polling only notices that the socket has gone quiet. */
const SUBSCRIBED_POLL_MS = 30_000;
/** Values count as stale once a refresh is this late, without waiting for it to time out. */
const GRACE_MS = 5_000;
/** Some chains make four blocks a second, which is more than anyone reads. */
const MIN_REFRESH_GAP_MS = 1_000;

/** Follows new blocks for the open view. It draws nothing. */
export function Follower({ view, update, wantsLogs, onDrift, onPoll }: FollowerProps): null {
  const { connection, account } = useSession();
  const { snapshot } = useView();
  const { contract, schema } = view;
  const [isSubscribed, setSubscribed] = useState(false);
  const [overdue, setOverdue] = useState<Snapshot>();
  const logs = useLogs(contract.address, wantsLogs, snapshot);
  const interval = isSubscribed ? SUBSCRIBED_POLL_MS : POLL_MS;

  const { error, refetch } = useQuery({
    queryKey: ['view', schema.protocol_id, schema.generated_at, account],
    async queryFn({ signal }) {
      // All of these start in one tick, and so share one HTTP request.
      onPoll?.();
      const [fresh, isChanged, addLogs] = await Promise.all([
        readSnapshot(connection, schema, { account }),
        hasDrifted(connection, contract),
        logs.fetchNewer(),
      ]);
      if (signal.aborted) return null;
      if (isChanged) {
        onDrift();
        throw new Error('The code has changed, and the view is being made again.');
      }
      addLogs(fresh.block.number);
      update((before) => {
        if (before.view !== view) return before;
        const kept =
          before.snapshot.account === account
            ? before.samples
            : before.samples.map((sample) => withoutOwnValues(sample, view));
        const past = kept.filter((sample) => sample.block < fresh.block.number);
        return { ...before, snapshot: fresh, samples: mergeSamples(past, [sampleOf(schema, fresh)]) };
      });
      return null;
    },
    initialData: () => (snapshot.account === account ? null : undefined),
    staleTime: MIN_REFRESH_GAP_MS,
    refetchInterval: interval,
  });

  const staleReason = error
    ? messageOf(error)
    : overdue === snapshot
      ? 'The RPC endpoint is slow to answer.'
      : undefined;
  useEffect(
    () => update((before) => ({ ...before, staleReason, logs, refresh: () => void refetch() })),
    [update, staleReason, logs, refetch],
  );

  useEffect(() => {
    const timer = setTimeout(() => setOverdue(snapshot), interval + GRACE_MS);
    return () => clearTimeout(timer);
  }, [snapshot, interval]);

  useEffect(() => {
    void backfill(connection, view.schema, view.snapshot.block.number).then((past) =>
      update((before) => (before.view === view ? { ...before, samples: mergeSamples(past, before.samples) } : before)),
    );
  }, [connection, view, update]);

  useNames(view, snapshot, update);
  useHeads(connection.chain.ws, setSubscribed, () => refetch({ cancelRefetch: false }));
  return null;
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
      timer ??= setTimeout(run, Math.max(0, last + MIN_REFRESH_GAP_MS - Date.now()));
    };
    const stop = followHeads(url, { onStatus, onHead });
    return () => {
      clearTimeout(timer);
      stop();
    };
  }, [url, onStatus]);
}
