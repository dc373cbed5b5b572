import { type ReactElement, useContext } from 'react';
import { createPortal } from 'react-dom';
import { create } from 'zustand';
import { Box, StageContext, Text } from '../primitives.tsx';
import { GROUND, INK } from '../theme.ts';

export type Priority = 'critical' | 'high' | 'normal';

interface Toast {
  id: number;
  text: string;
  priority: Priority;
}

const LOOKS = {
  critical: { rank: 0, mark: '✗', color: INK.bright, lastsMs: 20_000 },
  high: { rank: 1, mark: '◆', color: INK.bone, lastsMs: 10_000 },
  normal: { rank: 2, mark: '·', color: INK.text, lastsMs: 5_000 },
} as const;
const MAX_SHOWN = 3;

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));
let nextId = 0;

export function toast(text: string, priority: Priority = 'normal'): void {
  const id = nextId++;
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((other) => other.text !== text), { id, text, priority }].sort(
      (a, b) => LOOKS[a.priority].rank - LOOKS[b.priority].rank,
    ),
  }));
  setTimeout(() => dismiss(id), LOOKS[priority].lastsMs);
}

function dismiss(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other.id !== id) }));
}

/** At the top right, the most urgent first. A click dismisses one. */
export function Toasts(): ReactElement {
  const { toasts } = useToasts();
  return createPortal(
    <Box layer="notice" role="status" label="Notices" padX={1} padY={1}>
      {toasts.slice(0, MAX_SHOWN).map(({ id, text, priority }) => (
        <Box key={id} row>
          <Box grow={1} />
          <Text wrap padX={1} background={GROUND.phosphor} color={LOOKS[priority].color} onActivate={() => dismiss(id)}>
            {`${LOOKS[priority].mark} ${text}`}
          </Text>
        </Box>
      ))}
    </Box>,
    useContext(StageContext).root,
  );
}
