import type { ReactElement } from 'react';
import { Box, type BoxProps, ink, Text } from '../primitives.tsx';
import { INK } from '../theme.ts';

export interface RadioGroupProps extends Pick<BoxProps, 'grow' | 'autoFocus'> {
  label: string;
  options: readonly { label: string; value: string }[];
  value: string;
  onChange(value: string): void;
}

/** Left and right choose, and so does a letter, which goes to the next option that starts with it. */
export function RadioGroup({ options, value, onChange, ...box }: RadioGroupProps): ReactElement {
  const index = options.findIndex((option) => option.value === value);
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
    <Box {...box} role="radiogroup" focus="item" row wrap gap={1} onKey={onKey}>
      {options.map((option) => {
        const isChosen = option.value === value;
        return (
          <Text
            key={option.value}
            role="radio"
            label={option.label}
            aria={{ 'aria-checked': isChosen }}
            onActivate={() => onChange(option.value)}
          >
            {ink(isChosen ? INK.bright : INK.text, ` ${isChosen ? '◉' : '○'} ${option.label} `)}
          </Text>
        );
      })}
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
