import { type ReactElement, useState } from 'react';
import { testModel } from '../../llm/client.ts';
import { DEFAULT_URLS, type Model, type Provider } from '../../llm/model.ts';
import { Box, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { RadioGroup } from '../../terminal/widgets/choices.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import type { TextInputProps } from '../../terminal/widgets/text-input.tsx';
import { Problem } from '../parts/fact.tsx';
import { checkedUrl, type DialogProps, LabelledInput, useAttempt } from './parts.tsx';

const PROVIDERS: { label: string; value: Provider }[] = [
  { label: 'Anthropic', value: 'anthropic' },
  { label: 'OpenAI-compatible', value: 'openai-compatible' },
];

/** Sets, tests or removes the model that refines labels. */
export function ModelDialog({ settings, onChange, onClose }: DialogProps): ReactElement {
  const [provider, setProvider] = useState(settings.model?.provider ?? 'anthropic');
  // Each provider has its own draft, so that one's key is never sent to the other.
  const [drafts, setDrafts] = useState<Partial<Record<Provider, Model>>>({ [provider]: settings.model });
  const [answered, setAnswered] = useState<Model>();
  const saving = useAttempt(onClose);
  const testing = useAttempt(() => {});
  const [latest, setLatest] = useState<'save' | 'test'>('save');
  const draft = drafts[provider] ?? { provider, url: '', key: '', name: '' };
  const isAnthropic = provider === 'anthropic';

  const change = (model: () => Model | undefined): Promise<void> => {
    setLatest('save');
    return saving.attempt(() => onChange({ model: model() }));
  };
  const save = (): Promise<void> => change(() => checked(draft));
  const test = (): Promise<void> => {
    setLatest('test');
    setAnswered(undefined);
    return testing.attempt(async () => {
      await testModel(checked(draft));
      setAnswered(draft);
    });
  };
  const input = (name: 'url' | 'name' | 'key', label: string, rest: Partial<TextInputProps>): ReactElement => (
    <LabelledInput
      {...rest}
      label={label}
      value={draft[name]}
      onChange={(text) => setDrafts({ ...drafts, [provider]: { ...draft, [name]: text } })}
      onSubmit={save}
    />
  );
  const { error } = latest === 'save' ? saving : testing;
  const actions = (
    <>
      {error && <Problem>{error}</Problem>}
      {(testing.isBusy || answered === draft) && (
        <Text role="status" color={testing.isBusy ? INK.text : INK.success}>
          {testing.isBusy ? 'Asking the model…' : '✓ The model answered.'}
        </Text>
      )}
      <Box row wrap gap={2}>
        <Button isPrimary isDisabled={saving.isBusy} onPress={save}>
          Save
        </Button>
        <Button isDisabled={testing.isBusy} onPress={test}>
          Test
        </Button>
        {settings.model && <Button onPress={() => change(() => undefined)}>Remove</Button>}
      </Box>
    </>
  );
  return (
    <Modal title="Model for labels" width={76} footer="kept in this browser" onClose={onClose} actions={actions}>
      <Text wrap>
        A model can reword and regroup a generated view. It cannot change a figure, a unit or what is sent.
      </Text>
      <RadioGroup
        label="Provider"
        options={PROVIDERS}
        value={provider}
        onChange={(value) => setProvider(value as Provider)}
      />
      {input('url', 'Endpoint', { placeholder: DEFAULT_URLS[provider] })}
      {input('name', 'Model name', { placeholder: isAnthropic ? 'such as claude-haiku-4-5' : 'such as llama3.2' })}
      {input('key', 'API key', { mode: 'secret', placeholder: isAnthropic ? 'required' : 'none for Ollama' })}
      <Text wrap>
        It is asked once about each contract that you open or that is discovered, on the sandbox too. It sees the
        contract’s address, names and public values, and never your account, your figures or what you type.
      </Text>
    </Modal>
  );
}

function checked({ provider, url, key, name }: Model): Model {
  const model = {
    provider,
    url: url.trim() && checkedUrl(url, 'The endpoint', 'http'),
    key: key.trim(),
    name: name.trim(),
  };
  if (!model.name) throw new Error('Give the model’s name.');
  if (provider === 'anthropic' && !model.key) throw new Error('Anthropic needs an API key.');
  if (/[^!-~]/.test(model.key)) throw new Error('The key has a space or a character that no key has.');
  return model;
}
