import { type ReactElement, useId, useMemo, useRef, useState } from 'react';
import { neutralise, pad, type Span, widthOf } from '../cells/glyphs.ts';
import { gaugeSpans } from '../charts/gauge.tsx';
import { Box, type BoxProps, drawSpans, ink, Text, useStage } from '../primitives.tsx';
import { GROUND, INK, lift } from '../theme.ts';
import { Pane } from './pane.tsx';
import {
  type Arrangement,
  arrange,
  type Cell,
  type Column,
  cellText,
  type Filter,
  fitColumns,
  GAUGE_CELLS,
  unitWidth,
} from './table-model.ts';
import { TextInput } from './text-input.tsx';

export interface TableProps<Row> extends Pick<BoxProps, 'grow' | 'width' | 'autoFocus'> {
  title: string;
  note?: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  keyOf(row: Row): string;
  /** Marks the user's own rows with ◆. */
  isOwn?(row: Row): boolean;
  filters?: readonly Filter<Row>[];
  onOpen?(row: Row): void;
  /** Says why there are no rows. */
  empty: string;
  /** How many rows it asks room for. */
  lines: number;
}

/** A pane of rows that sorts, filters and searches. Only the rows in view are rendered. */
export function Table<Row>(props: TableProps<Row>): ReactElement {
  const { title, note, rows, columns, filters = [], keyOf, onOpen, empty, lines, grow, width, autoFocus } = props;
  const id = useId();
  const grid = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: lines + 1 });
  const [sort, setSort] = useState<Arrangement<Row>['sort']>();
  const [filterLabel, setFilterLabel] = useState<string>();
  const [search, setSearch] = useState<string>();
  const [skipped, setSkipped] = useState(0);
  // A row is held by its key, so that new rows do not slide another under the selection.
  const [place, setPlace] = useState<{ key?: string; line: number }>({ line: 0 });
  const isLocked =
    useStage((state) => state.depth !== 'panes') && grid.current?.parentElement?.contains(document.activeElement);

  const filter = filters.find(({ label }) => label === filterLabel);
  const arranged = useMemo(
    () => arrange(rows, columns, { sort, filter, search: search ?? '' }),
    [rows, columns, sort, filter, search],
  );
  const found = useMemo(
    () => (place.key === undefined ? 0 : arranged.findIndex((row) => keyOf(row) === place.key)),
    [arranged, place.key, keyOf],
  );
  const selected = Math.max(0, found);
  const height = Math.max(1, size.height - 1);
  const first = Math.max(0, Math.min(selected - Math.min(place.line, height - 1), arranged.length - height));
  const visible = arranged.slice(first, first + height);

  const select = (index: number, line = index - first): void => {
    const row = arranged[Math.max(0, Math.min(arranged.length - 1, index))];
    setPlace({
      key: row === undefined || index <= 0 ? undefined : keyOf(row),
      line: Math.max(0, Math.min(height - 1, line)),
    });
  };
  const sortBy = (next: typeof sort): void => {
    setSort(next);
    select(0);
  };
  const sortOn = (column: number): void =>
    sortBy(column < columns.length ? { column, isDescending: columns[column]?.align === 'right' } : undefined);
  const open = (index: number): void => {
    if (arranged[index] !== undefined) onOpen?.(arranged[index]);
  };

  const cells = columns.map((column) => visible.map((row) => column.cell(row)));
  const units = cells.map(unitWidth);
  const natural = columns.map(({ label }, index) =>
    Math.max(widthOf(label) + 1, ...(cells[index] ?? []).map((cell) => cellWidth(cell) + (units[index] ?? 0))),
  );
  const { shown, widths, gap } = fitColumns(
    natural,
    columns.map((column) => column.isFlexible === true),
    size.width - 2,
    skipped,
  );
  const hasMore = (shown.at(-1) ?? 0) < columns.length - 1;

  const paneKeys: Record<string, (() => void) | undefined> = {
    s: () => sortOn((sort?.column ?? -1) + 1),
    S: () => sortBy({ column: sort?.column ?? 0, isDescending: !sort?.isDescending }),
    f: () => setFilterLabel(filters[(filter ? filters.indexOf(filter) : -1) + 1]?.label),
    '/': () => setSearch(search ?? ''),
  };
  const gridKeys: typeof paneKeys = {
    ArrowDown: () => select(selected + 1),
    ArrowUp: () => select(selected - 1),
    PageDown: () => select(selected + height),
    PageUp: () => select(selected - height),
    Home: () => select(0),
    End: () => select(arranged.length - 1),
    ArrowRight: () => setSkipped(skipped + Number(hasMore)),
    ArrowLeft: () => setSkipped(Math.max(0, skipped - 1)),
    Enter: () => open(selected),
  };
  const searchKeys: typeof paneKeys = {
    Enter: () => grid.current?.focus(),
    ArrowDown: () => grid.current?.focus(),
    Escape: () => {
      setSearch(undefined);
      grid.current?.focus();
    },
  };

  const count =
    arranged.length > height || arranged.length < rows.length
      ? `${Math.min(selected + 1, arranged.length)}/${arranged.length}`
      : '';
  const keys = isLocked ? `s sort  ${filters.length > 0 ? 'f filter  ' : ''}/ search` : '';
  const footer = [filter && `only ${filter.label}`, keys, hasMore && 'more →', count].filter(Boolean).join('  ·  ');
  const current = arranged[selected];
  return (
    <Pane {...{ title, note, footer, grow, width }} onKey={runner(paneKeys)}>
      {search !== undefined && (
        <TextInput
          label={`Search ${title}`}
          placeholder="Search"
          grabsFocus
          value={search}
          onChange={setSearch}
          onKey={runner(searchKeys)}
        />
      )}
      <Box
        ref={grid}
        role="grid"
        label={title}
        aria={{
          'aria-rowcount': arranged.length + 1,
          'aria-activedescendant': current === undefined ? undefined : `${id}-${selected}`,
        }}
        focus="item"
        showsOwnFocus
        autoFocus={autoFocus}
        grow={1}
        height={lines + 1}
        copyText={
          current === undefined
            ? undefined
            : columns.map((column) => neutralise(cellText(column.cell(current)))).join('  ')
        }
        onKey={runner(gridKeys)}
        onResize={setSize}
        onScroll={
          arranged.length > height
            ? (moved) =>
                select(
                  selected + moved,
                  first + moved < 0 || first + moved > arranged.length - height ? undefined : selected - first,
                )
            : undefined
        }
      >
        {visible.length > 0 && (
          <Box role="row" row>
            <Box width={2} />
            <Box row gap={gap} grow={1}>
              {shown.map((index, position) => {
                const { label, align } = columns[index] as Column<Row>;
                const mark = sort?.column === index ? (sort.isDescending ? '▾' : '▴') : '';
                const onActivate = (): void => (mark ? paneKeys.S?.() : sortOn(index));
                return (
                  <Text
                    key={index}
                    role="columnheader"
                    width={widths[position]}
                    align={align}
                    color={mark ? INK.bright : INK.text}
                    onActivate={onActivate}
                  >
                    {align === 'right' ? mark + label : label + mark}
                  </Text>
                );
              })}
            </Box>
          </Box>
        )}
        {visible.map((row, line) => {
          const isSelected = first + line === selected;
          const spans = shown.flatMap((index, position) => [
            ...cellSpans(
              cells[index]?.[line] as Cell,
              widths[position] as number,
              units[index] as number,
              columns[index]?.align,
            ),
            ' '.repeat(position < shown.length - 1 ? gap : 0),
          ]);
          const onActivate = (): void => {
            select(first + line);
            open(first + line);
          };
          const draw: NonNullable<BoxProps['content']>['draw'] = (surface) => {
            const isActive = isSelected && document.activeElement === grid.current;
            drawSpans(
              surface,
              0,
              0,
              [ink(INK.bone, props.isOwn?.(row) ? '◆ ' : isActive ? '▸ ' : '  '), ...spans],
              INK.rose,
            );
            if (isActive) surface.tint(lift, () => GROUND.selected);
          };
          return (
            <Box
              key={keyOf(row)}
              id={`${id}-${first + line}`}
              role="row"
              aria={{ 'aria-selected': isSelected, 'aria-rowindex': first + line + 2 }}
              content={{ draw }}
              onActivate={onActivate}
            >
              {columns.map(({ label }, index) => (
                <span key={label} {...GRID_CELL}>{`${neutralise(cellText(cells[index]?.[line] as Cell))} `}</span>
              ))}
            </Box>
          );
        })}
        {visible.length === 0 && (
          <Text wrap padX={1}>
            {rows.length === 0 ? empty : 'No row matches.'}
          </Text>
        )}
      </Box>
    </Pane>
  );
}

const GRID_CELL = { role: 'gridcell' };

function runner(actions: Record<string, (() => void) | undefined>): (key: string) => boolean {
  return (key) => {
    actions[key]?.();
    return key in actions;
  };
}

function cellWidth({ text, share }: Cell): number {
  return share === undefined ? widthOf(text) : GAUGE_CELLS + 1 + Math.max(7, widthOf(text));
}

function cellSpans(
  { text, unit, color = INK.rose, share }: Cell,
  width: number,
  unitRoom: number,
  align?: 'left' | 'right',
): Span[] {
  const gauge = share === undefined ? [] : gaugeSpans(share, GAUGE_CELLS);
  const room = width - unitRoom - (share === undefined ? 0 : GAUGE_CELLS);
  return [...gauge, ink(color, pad(text, room, align)), ink(INK.text, pad(unit ? ` ${unit}` : '', unitRoom))];
}
