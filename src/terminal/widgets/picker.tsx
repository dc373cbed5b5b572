import fuzzysort from 'fuzzysort';
import { type ReactElement, useState } from 'react';
import { Box, Text } from '../primitives.tsx';
import { GROUND, INK, lift } from '../theme.ts';
import { Modal } from './modal.tsx';
import { TextInput } from './text-input.tsx';

export interface Option {
  title: string;
  detail?: string;
  run(): void;
}

export interface PickerProps {
  title: string;
  /** Of the search field. */
  label: string;
  placeholder: string;
  options: readonly Option[];
  /** Options that depend on what is typed, such as opening an address. They come first. */
  suggest?(query: string): Option[];
  onClose(): void;
}

const SHOWN = 10;

/** A modal list with fuzzy search. */
export function Picker({ title, label, placeholder, options, suggest, onClose }: PickerProps): ReactElement {
  const [query, setQuery] = useState('');
  const [selected, setSelected] = useState(0);
  const typed = query.trim().replace(/^:/, '');
  const found = typed
    ? fuzzysort.go(typed, options, { key: 'title', threshold: 0.2, limit: 100 }).map((match) => match.obj)
    : options;
  const matches = [...(suggest?.(typed) ?? []), ...found];
  const first = Math.max(0, selected - SHOWN + 1);

  const run = (option: Option | undefined): void => {
    if (!option) return;
    onClose();
    option.run();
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
    <Modal title={title} width={72} footer="↑↓ choose  Enter pick" onClose={onClose}>
      <TextInput
        label={label}
        placeholder={placeholder}
        value={query}
        onChange={onChange}
        onKey={onKey}
        onSubmit={() => run(matches[selected])}
      />
      <Box role="listbox" label="Matches" height={SHOWN} onScroll={move}>
        {matches.slice(first, first + SHOWN).map((option, index) => {
          const isSelected = first + index === selected;
          const background = isSelected ? GROUND.selected : undefined;
          return (
            <Box
              // biome-ignore lint/suspicious/noArrayIndexKey: titles can repeat, and a row holds no state.
              key={index}
              role="option"
              aria={{ 'aria-selected': isSelected }}
              row
              gap={2}
              background={background}
              onActivate={() => run(option)}
            >
              <Text
                grow={1}
                color={isSelected ? lift(INK.bright) : INK.text}
              >{`${isSelected ? '▸' : ' '} ${option.title}`}</Text>
              <Text color={isSelected ? lift(INK.rose) : INK.rose}>{`${option.detail ?? ''} `}</Text>
            </Box>
          );
        })}
        {matches.length === 0 && <Text> Nothing matches.</Text>}
      </Box>
    </Modal>
  );
}
