import { type ReactElement, useMemo, useState } from 'react';
import type { DataTable as TableShape } from '../../schema/schema.ts';
import { Box } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import { Table } from '../../terminal/widgets/table.tsx';
import type { Column } from '../../terminal/widgets/table-model.ts';
import { FieldRow } from './field-row.tsx';
import { cellOf } from './figures.ts';
import { useView } from './live.ts';
import { useNavigation } from './navigation.ts';

type Row = TableShape['rows'][number];

const MAX_LINES = 14;

/** A table from the schema. A row opens all its figures, and the forms that can act on it. */
export function DataTable({ table }: { table: TableShape }): ReactElement {
  const { snapshot, formats } = useView();
  const { actionTabs, openForm } = useNavigation();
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
    return [{ label: 'Asset', cell: (row) => ({ text: row.label, color: INK.rose }) }, ...figures];
  }, [table, snapshot, formats]);

  const own = table.columns.flatMap((column, index) => (column.id.startsWith('your_') ? index + 1 : []));
  const isOwn = (row: Row): boolean => own.some((index) => columns[index]?.cell(row).order);
  const close = (): void => setOpened(undefined);
  const actions = opened?.preset && (
    <Box row wrap gap={2}>
      {actionTabs.map(({ id, label }, index) => (
        <Button
          key={id}
          autoFocus={index === 0}
          onPress={() => {
            close();
            openForm(id, opened.preset);
          }}
        >
          {label}
        </Button>
      ))}
    </Box>
  );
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
      {opened && (
        <Modal title={opened.label} width={60} onClose={close} actions={actions}>
          <Box>
            {table.columns.map(({ id, label, note }, index) => {
              const figure = opened.cells[index];
              return (
                figure && (
                  <FieldRow
                    key={id}
                    field={{
                      ...figure,
                      id: `${opened.id}.${id}`,
                      label,
                      note,
                      group: '',
                      widget: 'FlashNumbers',
                      prominence: 'primary',
                    }}
                  />
                )
              );
            })}
          </Box>
        </Modal>
      )}
    </>
  );
}

function keyOf(row: Row): string {
  return row.id;
}
