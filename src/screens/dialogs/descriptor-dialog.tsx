import { type ReactElement, useState } from 'react';
import type { ViewSchema } from '../../schema/schema.ts';
import { Box, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import { draftDescriptor } from '../../view/descriptor/draft.ts';
import type { Origin } from '../../view/descriptor/source.ts';
import { Problem } from '../parts/fact.tsx';
import { useSession } from '../session.ts';
import { checkedUrl, LabelledInput, pickFile, useAttempt } from './parts.tsx';

export interface DescriptorDialogProps {
  schema: ViewSchema;
  isKept: boolean;
  onUse(origin: Origin): Promise<void>;
  onForget(): Promise<void>;
  onClose(): void;
}

export function DescriptorDialog({ schema, isKept, onUse, onForget, onClose }: DescriptorDialogProps): ReactElement {
  const isSandbox = useSession().connection.chain.slug === 'sandbox';
  const { error, isBusy, attempt } = useAttempt(onClose);
  const [text, setText] = useState('');
  const submit = (): Promise<void> =>
    attempt(async () =>
      onUse(
        text.trim().startsWith('{')
          ? { text }
          : { url: checkedUrl(text, 'A descriptor is JSON, or its address', 'http') },
      ),
    );
  const pick = (): void => pickFile((file) => attempt(async () => onUse({ text: await file.text() })));
  const download = (): void => {
    const href = `data:application/json,${encodeURIComponent(JSON.stringify(draftDescriptor(schema), null, 2))}`;
    Object.assign(document.createElement('a'), { href, download: `calldata-${schema.contract?.address}.json` }).click();
  };
  return (
    <Modal title="ERC-7730 descriptor" width={76} onClose={onClose}>
      <Text wrap>
        A protocol's descriptor says what the parameters of its functions mean. It outranks guesses from their names.
      </Text>
      {isKept && <Text color={INK.success}>✓ One is in use for this contract.</Text>}
      <LabelledInput
        label="URL or JSON"
        mode="lines"
        placeholder="https://…, then Enter"
        value={text}
        onChange={setText}
        onSubmit={submit}
      />
      <Box row wrap gap={2}>
        <Button onPress={pick}>Pick a file</Button>
        {!isSandbox && <Button onPress={() => attempt(() => onUse('registry'))}>Search the registry</Button>}
        <Button onPress={download}>Export a draft</Button>
        {isKept && <Button onPress={() => attempt(onForget)}>Forget it</Button>}
      </Box>
      {isBusy && <Text>Reading…</Text>}
      {error && <Problem>{error}</Problem>}
    </Modal>
  );
}
