import type { ReactElement } from 'react';
import { Box, type Spans, Text, useBreakpoint } from '../../terminal/primitives.tsx';
import { type Color, GROUND, INK } from '../../terminal/theme.ts';

export interface FactProps {
  label: string;
  children: Spans;
  color?: Color;
  labelWidth?: number;
  /** Makes it selectable. */
  onActivate?(): void;
  copyText?: string;
}

/** A label beside text that wraps, so that an address or a long integer is always whole. */
export function Fact({
  label,
  children,
  color = INK.rose,
  labelWidth = 16,
  onActivate,
  copyText,
}: FactProps): ReactElement {
  const isPhone = useBreakpoint() === 'phone';
  return (
    <Box
      role="group"
      label={label}
      row
      wrap={isPhone}
      gap={1}
      focus={onActivate && 'item'}
      onActivate={onActivate}
      copyText={copyText}
    >
      <Text width={isPhone ? undefined : labelWidth} wrap>
        {label}
      </Text>
      <Text grow={1} wrap color={color}>
        {children}
      </Text>
    </Box>
  );
}

export function Heading({ children }: { children: string }): ReactElement {
  return (
    <Text role="heading" label={children} aria={{ 'aria-level': 2 }} color={INK.rose}>
      {`⌈ ${children.toUpperCase()} ⌋`}
    </Text>
  );
}

export function Problem({ children }: { children: string }): ReactElement {
  return (
    <Text role="alert" wrap color={INK.warning}>
      {`✗ ${children}`}
    </Text>
  );
}

/** For behaviour that contradicts a name, which must not be missed. */
export function Warning({ children }: { children: string }): ReactElement {
  return (
    <Text role="alert" wrap padX={1} background={INK.warning} color={GROUND.void}>
      {`╱╲ WARNING  ${children}`}
    </Text>
  );
}
