import { type ReactElement, useState } from 'react';
import { messageOf } from '../../base/error.ts';
import { Box, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { TextInput, type TextInputProps } from '../../terminal/widgets/text-input.tsx';
import type { Settings } from '../settings.ts';

export interface DialogProps {
  settings: Settings;
  onChange(change: Partial<Settings>): Promise<void>;
  onClose(): void;
}

export interface Attempt {
  error: string | undefined;
  isBusy: boolean;
  /** Runs a task, and calls `onDone` if it succeeds. What was typed stays if it does not. */
  attempt(task: () => Promise<unknown>): Promise<void>;
}

export function useAttempt(onDone: () => void): Attempt {
  const [state, setState] = useState<Omit<Attempt, 'attempt'>>({ error: undefined, isBusy: false });
  async function attempt(task: () => Promise<unknown>): Promise<void> {
    setState({ error: undefined, isBusy: true });
    try {
      await task();
      setState({ error: undefined, isBusy: false });
      onDone();
    } catch (failure) {
      setState({ error: messageOf(failure), isBusy: false });
    }
  }
  return { ...state, attempt };
}

export function LabelledInput(props: TextInputProps): ReactElement {
  return (
    <Box>
      <Text color={INK.rose}>{props.label}</Text>
      <TextInput {...props} />
    </Box>
  );
}

/** The URL, trimmed. The error does not repeat it, since it may hold a key. */
export function checkedUrl(text: string, what: string, scheme: 'http' | 'ws'): string {
  const url = text.trim();
  if (URL.canParse(url) && [`${scheme}:`, `${scheme}s:`].includes(new URL(url).protocol)) return url;
  throw new Error(`${what} must be a URL that starts with ${scheme}s:// or ${scheme}://.`);
}

export function pickFile(onPick: (file: File) => void): void {
  const picker = Object.assign(document.createElement('input'), { type: 'file' });
  picker.onchange = () => picker.files?.[0] && onPick(picker.files[0]);
  picker.click();
}
