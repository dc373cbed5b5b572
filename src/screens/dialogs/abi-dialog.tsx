import { type ReactElement, useEffect, useState } from 'react';
import type { NamedAbi } from '../../abi/read.ts';
import { Box, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import { Problem } from '../parts/fact.tsx';
import { LabelledInput, pickFile, useAttempt } from './parts.tsx';

export interface AbiDialogProps {
  /** What was pasted or dropped to open the dialog, if anything. */
  source: string | File;
  onUse(abi: NamedAbi): Promise<void>;
  onClose(): void;
}

/** Takes an ABI by paste, drop or file picker, and asks which contract is meant when there are several. */
export function AbiDialog({ source, onUse, onClose }: AbiDialogProps): ReactElement {
  const [text, setText] = useState(typeof source === 'string' ? source : '');
  const [found, setFound] = useState<NamedAbi[]>([]);
  const reading = useAttempt(() => {});
  const using = useAttempt(onClose);

  const read = (from: string | File): Promise<void> =>
    reading.attempt(async () => {
      setFound([]);
      const { readAbis, readAbiBlob } = await import('../../abi/read.ts');
      setFound(await (typeof from === 'string' ? readAbis(from) : readAbiBlob(from)));
    });
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new paste or drop is read.
  useEffect(() => {
    if (source) void read(source);
  }, [source]);

  const change = (next: string): void => {
    setText(next);
    setFound([]);
  };
  const error = reading.error ?? using.error;
  return (
    <Modal title="Use another ABI" width={76} onClose={onClose}>
      <Text wrap>
        Paste it, drop its file on this page, or pick one. JSON, build artifacts, signatures and Solidity interfaces all
        work.
      </Text>
      <LabelledInput
        label="ABI"
        mode="lines"
        placeholder="paste, then Enter"
        value={text}
        onChange={change}
        onSubmit={() => read(text)}
      />
      <Box row wrap gap={2}>
        <Button onPress={() => read(text)}>Read</Button>
        <Button onPress={() => pickFile(read)}>Pick a file</Button>
      </Box>
      {error && <Problem>{error}</Problem>}
      {found.length > 1 && <Text color={INK.bone}>It holds several contracts. Which one is this?</Text>}
      {found.length > 0 && (
        <Box>
          {found.map((entry, index) => (
            <Button
              key={entry.name ?? index}
              grabsFocus={index === 0}
              onPress={() => using.attempt(() => onUse(entry))}
            >
              {`Use ${entry.name ?? 'this ABI'} (${entry.abi.filter((item) => item.type === 'function').length} functions)`}
            </Button>
          ))}
        </Box>
      )}
    </Modal>
  );
}
