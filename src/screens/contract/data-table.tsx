import { type ReactElement, useMemo, useState } from 'react';
import type { DataTable as TableShape } from '../../schema/schema.ts';
import { INK } from '../../terminal/theme.ts';
import { Table } from '../../terminal/widgets/table.tsx';
import type { Column } from '../../terminal/widgets/table-model.ts';
import { useView } from '../live/live.ts';
import { lazy } from '../parts/lazy.tsx';
import { cellOf } from './figures.ts';

const RowDetail = lazy(async () => (await import('./row-detail.tsx')).RowDetail);

type Row = TableShape['rows'][number];

const MAX_LINES = 14;

/** A table from the schema. */
export function DataTable({ table }: { table: TableShape }): ReactElement {
  const { snapshot, formats } = useView();
  const [opened, setOpened] = useState<Row>();
  const columns = useMemo((): Column<Row>[] => {
    const figures = table.columns.map(
      ({ label, widget }, index): Column<Row> => ({
        label,
        align: 'right',
        cell(row) {
          const figure = row.cells[index];
          const cell = figure ? cellOf(figure, snapshot.answers, { ...formats, compact: true }) : { text: '' };
          // The row's own label is the unit of most of its amounts.
          return {
            ...cell,
            unit: cell.unit === row.label ? undefined : cell.unit,
            share: widget === 'Gauge' ? (cell.order ?? 0) : undefined,
          };
        },
      }),
    );
    return [{ label: table.row_heading ?? 'Asset', cell: (row) => ({ text: row.label, color: INK.rose }) }, ...figures];
  }, [table, snapshot, formats]);

  const own = table.columns.flatMap((column, index) => (column.id.startsWith('your_') ? index + 1 : []));
  const isOwn = (row: Row): boolean => own.some((index) => columns[index]?.cell(row).order);
  return (
    <>
      <Table
        {...{ columns, isOwn }}
        title={table.title}
        rows={table.rows}
        keyOf={keyOf}
        filters={own.length > 0 ? [{ label: 'yours', test: isOwn }] : []}
        lines={Math.min(MAX_LINES, table.rows.length)}
        empty="There are none."
        onOpen={setOpened}
      />
      {opened && <RowDetail table={table} row={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function keyOf(row: Row): string {
  return row.id;
}
