import type { ReactElement } from 'react';
import { getAddress } from 'viem';
import { sameAddress } from '../../chain/calls.ts';
import type { DiscoveryState } from '../../discovery/discovery.ts';
import type { Find } from '../../discovery/find.ts';
import { curiosityOf, GATE } from '../../discovery/score.ts';
import { formatAge, shortAddress } from '../../schema/format.ts';
import { Box, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Checkbox } from '../../terminal/widgets/choices.tsx';
import { Table } from '../../terminal/widgets/table.tsx';
import type { Cell, Column, Filter } from '../../terminal/widgets/table-model.ts';
import { useSession } from '../session.ts';

export interface DiscoveredProps extends DiscoveryState {
  isOn: boolean;
  onSwitch(isOn: boolean): void;
}

const COLUMNS: Column<Find>[] = [
  { label: 'Contract', isFlexible: true, cell: ({ name }) => ({ text: name, color: INK.bright }) },
  { label: 'Why', isFlexible: true, cell: whyOf },
  {
    label: 'Score',
    align: 'right',
    cell({ sightings }) {
      const score = curiosityOf(sightings, Date.now());
      return { text: score.toFixed(2), order: score, color: score > GATE ? INK.bright : INK.text };
    },
  },
  {
    label: 'Age',
    align: 'right',
    cell: ({ foundAt }) => ({ text: formatAge((Date.now() - foundAt) / 1000), order: -foundAt, color: INK.text }),
  },
  { label: 'View', cell: ({ stage }) => ({ text: stage === 'generated' ? 'ready' : 'on open', color: INK.text }) },
  { label: 'Address', cell: ({ address }) => ({ text: shortAddress(getAddress(address)) }) },
];

const FILTERS: Filter<Find>[] = [
  { label: 'new pools', test: ({ via }) => via === 'factory' },
  { label: 'counterparties', test: ({ via, account }) => via !== 'mention' && account !== undefined },
  { label: 'with a view', test: ({ stage }) => stage === 'generated' },
];

export function Discovered(props: DiscoveredProps & { lines: number }): ReactElement {
  const { finds, watched, coverage, problem, isOn, onSwitch, lines } = props;
  const { account, open } = useSession();
  const empty = !isOn
    ? 'Discovery is off. It lists new pools and the contracts that your account deals with. It starts on only for the sandbox, since a public endpoint limits requests.'
    : coverage
      ? 'Nothing new in these blocks. New pools turn up here, and so do the contracts that your account deals with.'
      : 'No blocks have been read yet.';
  return (
    <>
      <Table
        autoFocus
        title="Discovered"
        note={watched > finds.length ? `${count(finds.length)} of ${count(watched)} watched` : undefined}
        rows={finds}
        columns={COLUMNS}
        filters={FILTERS}
        keyOf={(find) => find.address}
        isOwn={(find) => find.via !== 'mention' && sameAddress(find.account, account)}
        lines={Math.max(3, lines - 2)}
        empty={empty}
        onOpen={(find) => open(find.address)}
      />
      <Box padX={1}>
        <Checkbox label="Follow the chain" isChecked={isOn} onChange={onSwitch}>
          Follow the chain, which costs RPC requests
        </Checkbox>
        <Text wrap color={problem ? INK.warning : INK.text}>
          {isOn ? statusOf(props) : 'No blocks are being read.'}
        </Text>
      </Box>
    </>
  );
}

function whyOf({ via, pool }: Find): Cell {
  if (via === 'mention') return { text: 'Unconfirmed mention', color: INK.warning };
  return { text: pool ? `New on ${pool.protocol}` : 'You used it', color: INK.text };
}

function statusOf({ coverage, isLimited, problem }: DiscoveryState): string {
  const sentences = [
    coverage && `Covers blocks ${count(coverage.from)} to ${count(coverage.to)}.`,
    coverage && coverage.head > coverage.to && `The chain is at ${count(coverage.head)}.`,
    coverage?.hasSkipped && 'Earlier ones were skipped to keep up.',
    isLimited && 'This endpoint gives logs only by contract: your account is not followed, and at most 500 pools are.',
    problem,
  ];
  return sentences.filter(Boolean).join(' ') || 'Reading the latest blocks…';
}

function count(value: number | bigint): string {
  return value.toLocaleString('en-US');
}
