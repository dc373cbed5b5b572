import fuzzysort from 'fuzzysort';
import { type ReactElement, useState } from 'react';
import { type Command, commandsOf, keyLabel } from '../commands.ts';
import { Box, Text } from '../primitives.tsx';
import { GROUND, INK, lift } from '../theme.ts';
import { Modal } from './modal.tsx';
import { TextInput } from './text-input.tsx';

export interface PaletteProps {
  onClose(): void;
  /** Commands that depend on what is typed, such as opening an address. They come first. */
  suggest?(query: string): Command[];
}

const SHOWN = 10;

export function Palette({ onClose, suggest }: PaletteProps): ReactElement {
  const [query, setQuery] = useState('');
  const [selected, setSelected] = useState(0);
  const commands = commandsOf(undefined);
  const typed = query.trim().replace(/^:/, '');
  const found = typed
    ? fuzzysort.go(typed, commands, { key: 'title', threshold: 0.2, limit: 100 }).map((match) => match.obj)
    : commands;
  const matches = [...(suggest?.(typed) ?? []), ...found];
  const first = Math.max(0, selected - SHOWN + 1);

  const run = (command: Command | undefined): void => {
    if (!command) return;
    onClose();
    command.run();
  };
  const move = (lines: number): void => setSelected(Math.max(0, Math.min(matches.length - 1, selected + lines)));
  const onKey = (key: string): boolean => {
    if (key === 'ArrowDown' || key === 'ArrowUp') move(key === 'ArrowDown' ? 1 : -1);
    return key === 'ArrowDown' || key === 'ArrowUp';
  };
  const onChange = (text: string): void => {
    setQuery(text);
    setSelected(0);
  };

  return (
    <Modal title="Commands" width={72} footer="↑↓ choose  Enter run" onClose={onClose}>
      <TextInput
        label="Command"
        placeholder="A command, a function or an address"
        value={query}
        onChange={onChange}
        onKey={onKey}
        onSubmit={() => run(matches[selected])}
      />
      <Box role="listbox" label="Matching commands" height={SHOWN} onScroll={move}>
        {matches.slice(first, first + SHOWN).map((command, index) => {
          const isSelected = first + index === selected;
          const background = isSelected ? GROUND.selected : undefined;
          return (
            <Box
              key={command.title}
              role="option"
              aria={{ 'aria-selected': isSelected }}
              row
              gap={2}
              background={background}
              onActivate={() => run(command)}
            >
              <Text
                grow={1}
                color={isSelected ? lift(INK.bright) : INK.text}
              >{`${isSelected ? '▸' : ' '} ${command.title}`}</Text>
              <Text color={isSelected ? lift(INK.rose) : INK.rose}>{`${keyLabel(command)} `}</Text>
            </Box>
          );
        })}
        {matches.length === 0 && <Text> Nothing matches.</Text>}
      </Box>
    </Modal>
  );
}
