import { type ReactElement, useState } from 'react';
import { type Chain, customChain, findChain } from '../../chain/chains.ts';
import { readChainId } from '../../chain/connection.ts';
import { createRpc } from '../../chain/rpc.ts';
import { Box, ink, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import { Heading, Problem } from '../parts/fact.tsx';
import { useSession } from '../session.ts';
import { checkedUrl, type DialogProps, LabelledInput, useAttempt } from './parts.tsx';

export interface ChainDialogProps extends DialogProps {
  chains: readonly Chain[];
  onChain(chain: Chain): void;
}

export function ChainDialog({ settings, chains, onChain, onChange, onClose }: ChainDialogProps): ReactElement {
  const active = useSession().connection.chain;
  const { error, isBusy, attempt } = useAttempt(onClose);
  const [url, setUrl] = useState('');
  const [name, setName] = useState('');
  const [native, setNative] = useState('');

  const add = (): Promise<void> =>
    attempt(async () => {
      const rpc = checkedUrl(url, 'The RPC endpoint', 'http');
      const id = await readChainId(createRpc(rpc));
      const known = findChain(chains, id);
      const chain = known ?? customChain(id, rpc, name.trim() || undefined, native.trim() || undefined);
      await onChange(
        known
          ? { endpoints: { ...settings.endpoints, [id]: { ...settings.endpoints[id], rpc } } }
          : { chains: [...settings.chains, chain] },
      );
      onChain(chain);
    });
  const remove = (): Promise<void> =>
    attempt(async () => {
      onChain(chains[0] ?? active);
      await onChange({
        chains: settings.chains.filter(({ id }) => id !== active.id),
        endpoints: { ...settings.endpoints, [active.id]: undefined },
      });
    });
  const actions = (
    <>
      {error && <Problem>{error}</Problem>}
      <Box row wrap gap={2}>
        <Button isDisabled={isBusy} onPress={add}>
          Add chain
        </Button>
        {findChain(settings.chains, active.id) && <Button onPress={remove}>{`Remove ${active.name}`}</Button>}
      </Box>
    </>
  );
  return (
    <Modal title="Chains" width={68} onClose={onClose} actions={actions}>
      <Box>
        {chains.map((chain) => (
          <Text
            key={chain.id}
            role="button"
            label={chain.name}
            focus="item"
            autoFocus={chain.id === active.id}
            onActivate={() => attempt(async () => onChain(chain))}
          >
            {[
              ink(
                chain.id === active.id ? INK.bright : INK.rose,
                `${chain.id === active.id ? '◉' : '○'} ${chain.name}`,
              ),
              `  ${chain.id}`,
            ]}
          </Text>
        ))}
      </Box>
      <Heading>Add a chain</Heading>
      <LabelledInput
        label="RPC endpoint"
        placeholder="https://…  (the chain id is read from it)"
        value={url}
        onChange={setUrl}
        onSubmit={add}
      />
      <LabelledInput label="Name" placeholder="optional" value={name} onChange={setName} onSubmit={add} />
      <LabelledInput label="Currency symbol" placeholder="ETH" value={native} onChange={setNative} onSubmit={add} />
    </Modal>
  );
}
