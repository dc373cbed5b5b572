import type { ReactElement } from 'react';
import { widthOf } from '../cells/glyphs.ts';
import type { Content } from '../cells/layout.ts';
import { Box, type BoxProps } from '../primitives.tsx';
import { GROUND, INK, lift, TRIM } from '../theme.ts';

export interface ButtonProps extends Pick<BoxProps, 'autoFocus' | 'grabsFocus' | 'label'> {
  children: string;
  onPress(): void;
  /** The one thing that the screen is for. */
  isPrimary?: boolean;
  isDisabled?: boolean;
}

export function Button({
  children,
  onPress,
  isPrimary,
  isDisabled,
  label = children,
  ...box
}: ButtonProps): ReactElement {
  const content: Content = {
    width: widthOf(children) + 4,
    draw(surface) {
      const color = isDisabled ? INK.text : isPrimary ? INK.bone : INK.rose;
      const ground = surface.isFocused ? GROUND.selected : undefined;
      const [open, close] = surface.isFocused ? ['▸ ', ' ◂'] : isDisabled ? ['┆ ', ' ┆'] : ['[ ', ' ]'];
      const trim = surface.isFocused ? INK.bright : isDisabled ? TRIM.dim : TRIM.roseDim;
      const x = surface.text(surface.text(0, 0, open, trim, ground), 0, children, ground ? lift(color) : color, ground);
      surface.text(x, 0, close, trim, ground);
    },
  };
  return (
    <Box
      {...box}
      role="button"
      label={label}
      aria={{ 'aria-disabled': isDisabled }}
      focus="item"
      showsOwnFocus
      content={content}
      onActivate={() => isDisabled || onPress()}
    />
  );
}
