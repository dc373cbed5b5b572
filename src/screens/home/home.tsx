import { type ReactElement, useMemo, useState } from 'react';
import { create } from 'zustand';
import { looksLikeName, parseAddress } from '../../abi/address.ts';
import { messageOf } from '../../base/error.ts';
import type { Chain } from '../../chain/chains.ts';
import { SANDBOX_CHAIN_ID } from '../../chain/sandbox.ts';
import type { SandboxContract } from '../../chain/sandbox-contracts.ts';
import { shortAddress } from '../../schema/format.ts';
import { Box, Text, useBreakpoint, useStage } from '../../terminal/primitives.tsx';
import { INK, mix, TRIM } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { RadioGroup } from '../../terminal/widgets/choices.tsx';
import { Pane } from '../../terminal/widgets/pane.tsx';
import { Table } from '../../terminal/widgets/table.tsx';
import type { Column } from '../../terminal/widgets/table-model.ts';
import { Tabs } from '../../terminal/widgets/tabs.tsx';
import { TextInput } from '../../terminal/widgets/text-input.tsx';
import { Problem } from '../parts/fact.tsx';
import { Shell } from '../parts/shell.tsx';
import { useSession } from '../session.ts';
import { Discovered, type DiscoveredProps } from './discovered.tsx';
import { suggestionsFor } from './suggestions.ts';
import { WatchList, type WatchListProps } from './watch-list.tsx';

const WORDMARK = [
  '┏━━╸  ┏━━┓  ┏┓ ╻  ┏━━╸ ╺━┳━╸ ╻  ╻  ┏━┳━┓',
  '┗━━┓  ┣━━┫  ┃┗┓┃  ┃      ┃   ┃  ┃  ┃ ╹ ┃',
  '╺━━┛  ╹  ╹  ╹ ┗┛  ┗━━╸   ╹   ┗━━┛  ╹   ╹',
];

const COLUMNS: Column<SandboxContract>[] = [
  { label: 'Contract', cell: ({ name }) => ({ text: name, color: INK.bright }) },
  { label: 'About', isFlexible: true, cell: ({ note }) => ({ text: note, color: INK.text }) },
  { label: 'Address', cell: ({ address }) => ({ text: shortAddress(address) }) },
];

const MIN_LIST_LINES = 10;
/** What the screen needs besides a list's rows. */
const OTHER_LINES = 26;

/** It outlives the screen, so that Back returns to the list that a contract was opened from. */
const useChosenTab = create<{ tab?: string }>(() => ({}));

export interface HomeProps {
  chains: readonly Chain[];
  onChain(chain: Chain): void;
  watchList: WatchListProps;
  discovered: DiscoveredProps;
}

export function Home({ chains, onChain, watchList, discovered }: HomeProps): ReactElement {
  const { connection, open } = useSession();
  const { chain } = connection;
  const isPhone = useBreakpoint() === 'phone';
  const isRoomy = useStage((state) => state.rows >= 36);
  const [text, setText] = useState('');
  const [error, setError] = useState<string>();
  const suggestions = useMemo(() => suggestionsFor(chain.id), [chain.id]);
  // Every list takes the same room, so that nothing moves when the tab changes.
  const lines = useStage(({ rows }) => Math.max(MIN_LIST_LINES, Math.min(suggestions.length, rows - OTHER_LINES)));
  const [hasSwitched, setSwitched] = useState(false);
  const tab = useChosenTab((chosen) => chosen.tab) ?? (watchList.rows.length ? 'watch' : 'try');
  const tabs = [
    { id: 'try', label: 'Try' },
    { id: 'watch', label: 'Watch list' },
    { id: 'discovered', label: discovered.finds.length ? `Discovered (${discovered.finds.length})` : 'Discovered' },
  ];

  const submit = (): void => {
    // An explorer's page, or another Sanctum's link, is as good as the address in it.
    const typed = /^https?:\/\/\S*?\b(0x[0-9a-fA-F]{40})\b/.exec(text.trim())?.[1] ?? text.trim();
    try {
      open(looksLikeName(typed) ? typed : parseAddress(typed));
    } catch (failure) {
      setError(messageOf(failure));
    }
  };
  const change = (next: string): void => {
    setText(next);
    setError(undefined);
  };
  const select = (id: string): void => {
    useChosenTab.setState({ tab: id });
    setSwitched(true);
  };
  const options = chains.map(({ name, slug }) => ({ label: name, value: slug }));
  return (
    <Shell title="SANCTUM">
      <Box scroll grow={1}>
        <Box centered width={96} gap={1}>
          {isRoomy && (
            <Box role="img" label="Sanctum">
              {WORDMARK.map((line, index) => (
                <Text key={line} align="center" color={mix(INK.bright, TRIM.roseDim, index / 2.5)}>
                  {line}
                </Text>
              ))}
            </Box>
          )}
          <Text wrap align="center" padX={1}>
            Any contract as a live dashboard. Every transaction shown before it is signed.
          </Text>
          <Pane title="Open a contract" padX={isPhone ? 1 : 2} padY={1} gap={1}>
            <Box row gap={1}>
              <TextInput
                label="Contract address"
                placeholder="0x… or an ENS name"
                grow={1}
                autoFocus
                value={text}
                isInvalid={error !== undefined}
                onChange={change}
                onSubmit={submit}
              />
              <Button isPrimary onPress={submit}>
                Open
              </Button>
            </Box>
            {error && <Problem>{error}</Problem>}
            <RadioGroup
              label="Chain"
              options={options}
              value={chain.slug}
              onChange={(slug) => onChain(chains.find((other) => other.slug === slug) ?? chain)}
            />
          </Pane>
          <Box>
            <Tabs tabs={tabs} active={tab} onSelect={select} />
            <Box key={tab} grabsFocus={hasSwitched}>
              {tab === 'watch' && <WatchList key={chain.id} {...watchList} lines={lines} />}
              {tab === 'discovered' && <Discovered key={chain.id} {...discovered} lines={lines} />}
              {tab === 'try' && (
                <Table
                  key={chain.id}
                  autoFocus
                  title={`Try one on ${chain.name}`}
                  note={chain.id === SANDBOX_CHAIN_ID ? 'real protocol code, play money' : undefined}
                  rows={suggestions}
                  columns={COLUMNS}
                  keyOf={(row) => row.address}
                  lines={lines}
                  empty="Sanctum knows no contracts on this chain. Type an address above."
                  onOpen={(row) => open(row.address)}
                />
              )}
            </Box>
          </Box>
        </Box>
      </Box>
    </Shell>
  );
}
