import type { ReactElement } from 'react';
import type { DataTable } from '../../schema/schema.ts';
import { Box } from '../../terminal/primitives.tsx';
import { Button } from '../../terminal/widgets/button.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import { FieldRow } from './field-row.tsx';
import { useNavigation } from './navigation.ts';

export interface RowDetailProps {
  table: DataTable;
  row: DataTable['rows'][number];
  onClose(): void;
}

/** All of a row's figures, and the forms that can act on it. */
export function RowDetail({ table, row, onClose }: RowDetailProps): ReactElement {
  const { actionTabs, openForm } = useNavigation();
  const act = (id: string): void => {
    onClose();
    openForm(id, row.preset);
  };
  const actions = row.preset && (
    <Box row wrap gap={2}>
      {actionTabs.map(({ id, label }, index) => (
        <Button key={id} autoFocus={index === 0} onPress={() => act(id)}>
          {label}
        </Button>
      ))}
    </Box>
  );
  return (
    <Modal title={row.label} width={60} onClose={onClose} actions={actions}>
      <Box>
        {table.columns.map(({ id, label, note }, index) => {
          const figure = row.cells[index];
          const place = {
            id: `${row.id}.${id}`,
            group: table.title,
            widget: 'FlashNumbers',
            prominence: 'primary',
          } as const;
          return figure && <FieldRow key={id} field={{ ...figure, ...place, label, note }} />;
        })}
      </Box>
    </Modal>
  );
}
