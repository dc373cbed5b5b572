import { type ReactElement, useMemo, useState } from 'react';
import { sameAddress } from '../../chain/calls.ts';
import type { Log } from '../../chain/logs.ts';
import { exact } from '../../schema/decimal.ts';
import { toValue } from '../../schema/evaluate.ts';
import { formatAge } from '../../schema/format.ts';
import { EVENT, type Feed } from '../../schema/schema.ts';
import { useCommands } from '../../terminal/commands.ts';
import { INK } from '../../terminal/theme.ts';
import { Table } from '../../terminal/widgets/table.tsx';
import { type Column, cellText, type Filter } from '../../terminal/widgets/table-model.ts';
import { type DecodedLog, decodeLog, unitAmong } from '../../view/live/events.ts';
import { clockOf, useView } from '../live/live.ts';
import { lazy } from '../parts/lazy.tsx';
import { useSession } from '../session.ts';
import { cellOf, cellOfResult } from './figures.ts';

const EventDetail = lazy(async () => (await import('./event-detail.tsx')).EventDetail);

/** The contract's events, newest first: all of them, or the one that a feed names, in the feed's columns. */
export function EventTable({
  feed,
  lines,
  autoFocus,
}: {
  feed?: Feed;
  lines: number;
  autoFocus?: boolean;
}): ReactElement {
  const { view, snapshot, logs, formats } = useView();
  const { account } = useSession();
  const { schema } = view;
  const { chainId } = view.contract;
  const range = logs?.range;
  const [opened, setOpened] = useState<DecodedLog>();
  useCommands([
    range &&
      range.from > 0n && {
        title: 'Load older events',
        keys: ['o'],
        hint: autoFocus ? 'older' : undefined,
        run: logs.loadOlder,
      },
  ]);

  // A log is decoded when it is first shown, searched or sorted.
  const decode = useMemo(() => {
    const decoded = new WeakMap<Log, DecodedLog>();
    return (log: Log): DecodedLog =>
      decoded.get(log) ?? (decoded.set(log, decodeLog(schema, log)).get(log) as DecodedLog);
  }, [schema]);
  const topic = feed && schema.events.find((event) => event.signature === feed.event)?.topic;
  const rows = useMemo(
    () => (range?.logs ?? []).filter((log) => !feed || (log.topics[0] === topic && decode(log).event)),
    [range, feed, topic, decode],
  );

  const columns = useMemo((): Column<Log>[] => {
    const short = { ...formats, compact: true };
    const now = clockOf(snapshot, chainId);
    const age: Column<Log> = {
      label: 'Age',
      align: 'right',
      cell: ({ timestamp, block }) => ({
        text: timestamp ? formatAge(Number(now - timestamp)) : `#${exact(block, 0)}`,
        order: -Number(block),
        color: INK.text,
      }),
    };
    if (feed) {
      const figures = feed.columns.map(
        (figure): Column<Log> => ({
          label: figure.label,
          align: figure.format === 'Token' || figure.format === 'Number' ? 'right' : 'left',
          isFlexible: figure.format === 'Text' && figure === feed.columns.at(-1),
          cell(log) {
            const cell = cellOf(figure, { [EVENT]: { ok: true, values: decode(log).values } }, short, account);
            return { ...cell, color: cell.text === 'Buy' ? INK.success : cell.text === 'you' ? INK.bright : INK.rose };
          },
        }),
      );
      return [age, ...figures];
    }
    const summary = (log: Log): string => {
      const { event, values } = decode(log);
      if (!event) return log.topics[0] ?? log.data;
      // Amounts come first, since the line is often cut short.
      const ordered = [...event.params.entries()].sort(
        ([, a], [, b]) => Number(b.format === 'Token') - Number(a.format === 'Token'),
      );
      const parts = ordered.map(([index, param]) => {
        const cell = cellOfResult(
          { ok: true, value: toValue(values[index]) },
          unitAmong(param, values),
          short,
          account,
        );
        return `${param.name ? `${param.name} ` : ''}${cellText(cell)}`;
      });
      return parts.join(' · ');
    };
    return [
      age,
      { label: 'Event', cell: (log) => ({ text: decode(log).event?.name ?? 'Unknown', color: INK.bright }) },
      { label: 'Details', isFlexible: true, cell: (log) => ({ text: summary(log) }) },
    ];
  }, [feed, formats, snapshot, chainId, account, decode]);

  const isOwn = (log: Log): boolean =>
    decode(log).values.some((value) => typeof value === 'string' && sameAddress(value, account));
  const topics = useMemo(() => new Set(rows.map((log) => log.topics[0])), [rows]);
  const byEvent = feed ? [] : schema.events.filter((event) => topics.has(event.topic));
  const filters: Filter<Log>[] = [
    { label: 'yours', test: isOwn },
    ...byEvent.map((event) => ({ label: event.name, test: (log: Log) => log.topics[0] === event.topic })),
  ];
  const covered = range && `blocks ${exact(range.from, 0)} to ${exact(range.to, 0)}`;
  const isQuiet = range !== undefined && rows.length === 0 && !logs?.error;
  const failure = logs?.error && `The node would not give ${range ? 'older ' : ''}events: ${logs?.error}`;
  const none =
    feed && !topic
      ? 'The ABI does not describe this event.'
      : `None in ${covered}.${range?.from ? ' Press o to look further back.' : ''}`;
  return (
    <>
      <Table
        {...{ rows, columns, isOwn, filters, keyOf }}
        title={feed?.title ?? 'Activity'}
        note={covered && (logs?.error ? `${covered}, and the node has no more` : covered)}
        lines={isQuiet ? 1 : lines}
        grow={isQuiet && !autoFocus ? undefined : 1}
        autoFocus={autoFocus}
        empty={failure ?? (range ? none : 'Reading events…')}
        onOpen={(log) => setOpened(decode(log))}
      />
      {opened && <EventDetail log={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function keyOf(log: Log): string {
  return `${log.block}:${log.index}`;
}
