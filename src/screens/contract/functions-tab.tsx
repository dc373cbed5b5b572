import type { ReactElement } from 'react';
import { useMemo } from 'react';
import type { ActionForm, QueryForm } from '../../schema/schema.ts';
import { INK } from '../../terminal/theme.ts';
import { Table } from '../../terminal/widgets/table.tsx';
import type { Column, Filter } from '../../terminal/widgets/table-model.ts';
import { useView } from '../live/live.ts';
import { useNavigation } from './navigation.ts';

type Row = ActionForm | QueryForm;

const KINDS = ['write', 'read', 'admin'] as const;

const COLUMNS: Column<Row>[] = [
  { label: 'Function', isFlexible: true, cell: (row) => ({ text: row.label, color: INK.bright }) },
  {
    label: 'Kind',
    cell: (row) => ({
      text: kindOf(row) + (row.guess ? ' · guessed' : ''),
      color: kindOf(row) === 'admin' || row.guess ? INK.warning : INK.text,
    }),
  },
  { label: 'Signature', isFlexible: true, cell: (row) => ({ text: row.fn_signature }) },
];
const FILTERS: Filter<Row>[] = KINDS.map((kind) => ({ label: `${kind}s`, test: (row) => kindOf(row) === kind }));

/** Every function that takes typing: writes, then reads, then those for administrators. */
export function FunctionsTab(): ReactElement {
  const { schema } = useView().view;
  const { openForm } = useNavigation();
  const rows = useMemo(
    () =>
      [...schema.action_forms, ...schema.query_forms].sort(
        (a, b) => KINDS.indexOf(kindOf(a)) - KINDS.indexOf(kindOf(b)),
      ),
    [schema],
  );
  return (
    <Table
      title="Functions"
      note={`${schema.action_forms.length} writes, ${schema.query_forms.length} reads`}
      rows={rows}
      columns={COLUMNS}
      filters={FILTERS}
      keyOf={keyOf}
      lines={5}
      grow={1}
      autoFocus
      empty="The ABI has no writes, and no reads that take arguments."
      onOpen={(row) => openForm(row.fn_signature)}
    />
  );
}

function kindOf(row: Row): (typeof KINDS)[number] {
  return 'outputs' in row ? 'read' : row.prominence === 'admin' ? 'admin' : 'write';
}

function keyOf(row: Row): string {
  return row.fn_signature;
}
