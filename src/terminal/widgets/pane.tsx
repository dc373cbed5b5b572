import type { ReactElement } from 'react';
import { Box, type BoxProps } from '../primitives.tsx';

export interface PaneProps extends BoxProps {
  title: string;
  note?: string;
  footer?: string;
}

export function Pane({ title, note, footer, ...box }: PaneProps): ReactElement {
  return <Box role="region" label={title} focus="pane" padX={1} border={{ title, note, footer }} {...box} />;
}
