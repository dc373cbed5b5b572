import type { ReactElement } from 'react';
import { commandsOf, keyLabel } from '../commands.ts';
import { Box, Text } from '../primitives.tsx';
import { INK } from '../theme.ts';
import { Modal } from './modal.tsx';

type Entry = readonly [key: string, meaning: string];

const MOVING: readonly Entry[] = [
  ['1 to 9', 'Switch tabs'],
  ['← → ↑ ↓', 'Move between panes, or inside a locked one'],
  ['Enter', 'Lock a pane, then open what is selected'],
  ['Esc', 'Leave a field, a pane or a modal'],
  ['Tab', 'Next control'],
  ['Ctrl+C', 'Copy the selected value or text'],
];

const TABLES: readonly Entry[] = [
  ['s  S', 'Sort by the next column, or reverse the order'],
  ['f', 'Next filter'],
  ['/', 'Search'],
];

export function Help({ onClose }: { onClose(): void }): ReactElement {
  const here = commandsOf(undefined)
    .filter((command) => command.keys && !/^\d$/.test(keyLabel(command)))
    .map((command): Entry => [keyLabel(command), command.title]);
  return (
    <Modal title="Keys" width={68} onClose={onClose}>
      {Object.entries({ Moving: MOVING, 'On this screen': here, 'In a table': TABLES }).map(([heading, entries]) => (
        <Box key={heading} role="group" label={heading}>
          <Text color={INK.rose}>{`⌈ ${heading.toUpperCase()} ⌋`}</Text>
          {entries.map(([key, meaning]) => (
            <Box key={key} row>
              <Text width={11} color={INK.bright}>
                {key}
              </Text>
              <Text grow={1} wrap>
                {meaning}
              </Text>
            </Box>
          ))}
        </Box>
      ))}
    </Modal>
  );
}
