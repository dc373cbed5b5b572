import { type ReactElement, useMemo } from 'react';
import type { Address } from 'viem';
import { headlineOf } from '../../discovery/headlines.ts';
import type { Answers } from '../../schema/evaluate.ts';
import { MISSING, shortAddress } from '../../schema/format.ts';
import type { ViewSchema } from '../../schema/schema.ts';
import { useCommands } from '../../terminal/commands.ts';
import { useBreakpoint } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Table } from '../../terminal/widgets/table.tsx';
import type { Cell, Column } from '../../terminal/widgets/table-model.ts';
import { cellOf } from '../contract/figures.ts';
import { Problem } from '../parts/fact.tsx';
import { useSession } from '../session.ts';

export interface Watched {
  id: string;
  address: Address;
  /** As it was when it was pinned. */
  title: string;
  schema?: ViewSchema;
  answers?: Answers;
  /** Why there is no schema. */
  problem?: string;
}

export interface WatchListProps {
  rows: readonly Watched[];
  /** Why the figures are old, when they are. */
  problem: string | undefined;
  onUnpin(id: string): void;
}

export function WatchList({ rows, problem, onUnpin, lines }: WatchListProps & { lines: number }): ReactElement {
  const { connection, account, open } = useSession();
  const { native } = connection.chain;
  const isPhone = useBreakpoint() === 'phone';
  // A contract that no longer opens could not be unpinned from its own view.
  useCommands(rows.map((row) => ({ title: `Unpin ${titleOf(row)}`, run: () => onUnpin(row.id) })));

  const columns = useMemo((): Column<Watched>[] => {
    const figureOf = ({ schema, answers, problem }: Watched): Cell => {
      const field = schema && headlineOf(schema);
      if (field && answers) return cellOf(field, answers, { tokens: schema.tokens, native, compact: isPhone }, account);
      return { text: problem || (schema && !field) ? MISSING : '…', color: INK.text };
    };
    const labelOf = ({ schema, problem }: Watched): string =>
      problem ?? (schema ? (headlineOf(schema)?.label ?? 'No figures') : '');
    return [
      { label: 'Contract', isFlexible: true, cell: (row) => ({ text: titleOf(row), color: INK.bright }) },
      { label: 'Now', align: 'right', cell: figureOf },
      { label: 'Figure', isFlexible: true, cell: (row) => ({ text: labelOf(row), color: INK.text }) },
      { label: 'Address', cell: ({ address }) => ({ text: shortAddress(address) }) },
    ];
  }, [native, account, isPhone]);

  return (
    <>
      <Table
        autoFocus
        title="Watch list"
        note={rows.length === 0 ? undefined : problem ? 'stale' : 'live'}
        rows={rows}
        columns={columns}
        keyOf={(row) => row.id}
        lines={lines}
        empty={`Nothing is pinned on ${connection.chain.name}. Open a contract and press p, and its main figure stays here.`}
        onOpen={(row) => open(row.address)}
      />
      {problem && <Problem>{problem}</Problem>}
    </>
  );
}

function titleOf({ schema, title }: Watched): string {
  return schema?.title ?? title;
}
