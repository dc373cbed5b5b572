import type { ReactElement } from 'react';
import { useCommands } from '../commands.ts';
import { Box, ink, Text } from '../primitives.tsx';
import { GROUND, INK, lift } from '../theme.ts';

export interface TabsProps {
  tabs: readonly { id: string; label: string }[];
  active: string;
  onSelect(id: string): void;
}

export function Tabs({ tabs, active, onSelect }: TabsProps): ReactElement {
  useCommands(
    tabs.map(({ id, label }, index) => ({
      title: `Tab: ${label}`,
      keys: [String(index + 1)],
      run: () => onSelect(id),
    })),
  );
  return (
    <Box role="tablist" label="Tabs" row wrap gap={1}>
      {tabs.map(({ id, label }, index) => {
        const isActive = id === active;
        const background = isActive ? GROUND.selected : undefined;
        return (
          <Text
            key={id}
            role="tab"
            label={label}
            aria={{ 'aria-selected': isActive }}
            background={background}
            onActivate={() => onSelect(id)}
          >
            {isActive
              ? ink(lift(INK.bright), `▎${index + 1} ${label} `)
              : [ink(INK.rose, ` ${index + 1} `), `${label} `]}
          </Text>
        );
      })}
    </Box>
  );
}
