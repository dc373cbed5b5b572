import type { ReactElement } from 'react';
import { commandsOf, keyLabel } from '../commands.ts';
import { Picker, type PickerProps } from './picker.tsx';

export function Palette(props: Pick<PickerProps, 'onClose' | 'suggest'>): ReactElement {
  const options = commandsOf(undefined).map((command) => ({ ...command, detail: keyLabel(command) }));
  return (
    <Picker
      {...props}
      title="Commands"
      label="Command"
      placeholder="A command, a function or an address"
      options={options}
    />
  );
}
