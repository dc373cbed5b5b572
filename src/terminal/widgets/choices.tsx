import { type ReactElement, useState } from 'react';
import { Box, type BoxProps, ink, Text } from '../primitives.tsx';
import { INK } from '../theme.ts';
import { Picker } from './picker.tsx';

export interface RadioGroupProps extends Pick<BoxProps, 'grow' | 'autoFocus'> {
  label: string;
  options: readonly { label: string; value: string }[];
  value: string;
  onChange(value: string): void;
}

/** More options than this would push the rest of a form off the screen. */
const MAX_SHOWN = 8;

/** Left and right choose, and so does a letter, which goes to the next option that starts with it. */
export function RadioGroup({ options, value, onChange, ...box }: RadioGroupProps): ReactElement {
  const index = options.findIndex((option) => option.value === value);
  const [isPicking, setPicking] = useState(false);
  const isLong = options.length > MAX_SHOWN;
  const shown = isLong ? options.filter((option) => option.value === value) : options;
  const pick = isLong ? () => setPicking(true) : undefined;
  const onKey = (key: string): boolean => {
    const ahead = [...options.slice(index + 1), ...options.slice(0, index + 1)];
    const byLetter = /^[a-z]$/i.test(key)
      ? ahead.find(({ label }) => label[0]?.toLowerCase() === key.toLowerCase())
      : undefined;
    const next =
      key === 'ArrowLeft'
        ? options.at(Math.max(index, 0) - 1)
        : key === 'ArrowRight' || key === ' '
          ? ahead[0]
          : byLetter;
    if (next) onChange(next.value);
    return next !== undefined;
  };
  return (
    <Box {...box} role="radiogroup" focus="item" row wrap gap={1} onKey={onKey} onActivate={pick}>
      {shown.map((option) => {
        const isChosen = option.value === value;
        return (
          <Text
            key={option.value}
            role="radio"
            label={option.label}
            aria={{ 'aria-checked': isChosen }}
            onActivate={pick ?? (() => onChange(option.value))}
          >
            {ink(isChosen ? INK.bright : INK.text, ` ${isChosen ? '◉' : '○'} ${option.label} `)}
          </Text>
        );
      })}
      {isLong && <Text>{`▾ Enter for all ${options.length}`}</Text>}
      {isPicking && (
        <Picker
          title={box.label}
          label="Search"
          placeholder="Search"
          options={options.map((option) => ({ title: option.label, run: () => onChange(option.value) }))}
          onClose={() => setPicking(false)}
        />
      )}
    </Box>
  );
}

export interface CheckboxProps extends Pick<BoxProps, 'grow' | 'autoFocus' | 'grabsFocus'> {
  label: string;
  /** Shown beside the box. */
  children: string;
  isChecked: boolean;
  isCaution?: boolean;
  onChange(isChecked: boolean): void;
}

export function Checkbox({ children, isChecked, isCaution, onChange, ...box }: CheckboxProps): ReactElement {
  return (
    <Box
      {...box}
      role="checkbox"
      aria={{ 'aria-checked': isChecked }}
      focus="item"
      row
      gap={1}
      onActivate={() => onChange(!isChecked)}
    >
      <Text width={3} color={INK.bright}>
        {isChecked ? '[✓]' : '[ ]'}
      </Text>
      <Text grow={1} wrap color={isCaution ? INK.warning : INK.text}>
        {children}
      </Text>
    </Box>
  );
}
