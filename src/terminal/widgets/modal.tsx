import { type ReactElement, type ReactNode, useContext, useLayoutEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import { LayerContext, useCommands, useRegistry } from '../commands.ts';
import { Box, StageContext, Text, useStage } from '../primitives.tsx';
import { GROUND } from '../theme.ts';

export interface ModalProps {
  title: string;
  onClose(): void;
  children: ReactNode;
  /** Stays in view beneath a body that scrolls. */
  actions?: ReactNode;
  /** Hints set into the bottom edge. */
  footer?: string;
  /** The most columns that it takes. */
  width?: number;
}

/** Modals nest: each shuts out whatever was open before it, and gives the focus back when it closes. */
export function Modal({ title, onClose, children, actions, footer, width = 84 }: ModalProps): ReactElement {
  const { root } = useContext(StageContext);
  const columns = useStage((state) => state.columns);
  const [layer] = useState({});
  const padX = columns < 80 ? 1 : 2;
  useLayoutEffect(() => {
    useRegistry.setState(({ modals }) => ({ modals: [...modals, layer] }));
    return () => useRegistry.setState(({ modals }) => ({ modals: modals.filter((other) => other !== layer) }));
  }, [layer]);
  return createPortal(
    <LayerContext value={layer}>
      <CloseKeys onClose={onClose} />
      <Box layer="modal" role="dialog" label={title} aria={{ 'aria-modal': true }} veil padY={1}>
        <Box centered width={width} background={GROUND.mid} border={{ title, footer, isDouble: true }}>
          <Box row padX={1}>
            <Box grow={1} />
            <Text role="button" label="Close" onActivate={onClose}>
              {' Esc × '}
            </Text>
          </Box>
          <Box scroll padX={padX} gap={1}>
            {children}
          </Box>
          {actions ? (
            <Box padX={padX} padY={1} gap={1}>
              {actions}
            </Box>
          ) : (
            <Box height={1} />
          )}
        </Box>
      </Box>
    </LayerContext>,
    root,
  );
}

function CloseKeys({ onClose }: Pick<ModalProps, 'onClose'>): null {
  useCommands([{ title: 'Close', keys: ['Escape', 'Backspace'], run: onClose }]);
  return null;
}
