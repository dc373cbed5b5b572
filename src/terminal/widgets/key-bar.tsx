import type { ReactElement } from 'react';
import { commandsOf, keyLabel, useRegistry } from '../commands.ts';
import { Box, ink, Text, useBreakpoint, useStage } from '../primitives.tsx';
import { GROUND, INK } from '../theme.ts';

const MOVES = {
  panes: [
    ['←→↑↓', 'move'],
    ['Enter', 'select'],
  ],
  locked: [
    ['↑↓', 'move'],
    ['Enter', 'open'],
    ['Esc', 'leave'],
  ],
  typing: [
    ['Tab', 'next'],
    ['Esc', 'leave field'],
  ],
} as const;

/** In a text field these keys type or delete, so their commands are offered only as buttons. */
const TYPED = /^([^:?]|Backspace)$/;

const ORDER = ['F8', 'Backspace', 'F5', 'm', 'y', 'p', 'w', 'Alt+C', ':', '?'];

/** The keys that matter now. Each command is also a click target, which on a phone is all that it is. */
export function KeyBar(): ReactElement {
  useRegistry((state) => state.registrations);
  const depth = useStage((state) => state.depth);
  const breakpoint = useBreakpoint();
  const hinted = commandsOf(undefined)
    .filter((command) => command.hint)
    .sort((a, b) => ORDER.indexOf(a.keys?.[0] ?? '') - ORDER.indexOf(b.keys?.[0] ?? ''));
  return (
    <Box role="toolbar" label="Keys" row wrap gap={breakpoint === 'wide' ? 3 : 2} padX={1} background={GROUND.mid}>
      {breakpoint === 'wide' &&
        MOVES[depth].map(([key, word]) => <Text key={key}>{[ink(INK.rose, key), ` ${word}`]}</Text>)}
      {hinted.map((command) => (
        <Text
          key={command.title}
          role="button"
          label={command.title}
          onActivate={() =>
            commandsOf(undefined)
              .find(({ title }) => title === command.title)
              ?.run()
          }
        >
          {breakpoint === 'phone' || (depth === 'typing' && TYPED.test(command.keys?.[0] ?? ''))
            ? ink(INK.rose, `[${command.hint}]`)
            : [ink(INK.rose, keyLabel(command)), ` ${command.hint}`]}
        </Text>
      ))}
    </Box>
  );
}
