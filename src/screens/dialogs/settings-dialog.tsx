import { type ReactElement, useState } from 'react';
import { checkChain, connect } from '../../chain/connection.ts';
import { parseSlippage } from '../../playbook/resolve.ts';
import { Box } from '../../terminal/primitives.tsx';
import { Button } from '../../terminal/widgets/button.tsx';
import { Checkbox } from '../../terminal/widgets/choices.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import type { TextInputProps } from '../../terminal/widgets/text-input.tsx';
import { Problem } from '../parts/fact.tsx';
import { useSession } from '../session.ts';
import { checkedUrl, type DialogProps, LabelledInput, useAttempt } from './parts.tsx';

export function SettingsDialog({ settings, onChange, onClose }: DialogProps): ReactElement {
  const { chain } = useSession().connection;
  const { error, isBusy, attempt } = useAttempt(onClose);
  const { slippage, etherscanKey, walletConnectId, publicUrl, endpoints } = settings;
  const saved = { rpc: '', ws: '', ...endpoints[chain.id], slippage, etherscanKey, walletConnectId, publicUrl };
  const [texts, setTexts] = useState(saved);
  const [reducedMotion, setReducedMotion] = useState(settings.reducedMotion);

  const save = (): Promise<void> =>
    attempt(async () => {
      const { rpc, ws, ...rest } = Object.fromEntries(
        Object.entries(texts).map(([name, text]) => [name, text.trim()]),
      ) as typeof texts;
      parseSlippage(rest.slippage);
      if (ws) checkedUrl(ws, 'The WebSocket endpoint', 'ws');
      if (rest.publicUrl) checkedUrl(rest.publicUrl, 'The public address', 'http');
      if (rpc && rpc !== saved.rpc)
        await checkChain(connect({ ...chain, rpc: checkedUrl(rpc, 'The RPC endpoint', 'http') }));
      const tidied = { slippage: rest.slippage.replace(/\s*%$/, ''), publicUrl: rest.publicUrl.replace(/#.*/, '') };
      await onChange({ ...rest, ...tidied, reducedMotion, endpoints: { ...endpoints, [chain.id]: { rpc, ws } } });
    });
  const input = (name: keyof typeof texts, label: string, rest: Partial<TextInputProps>): ReactElement => (
    <LabelledInput
      {...rest}
      label={label}
      value={texts[name]}
      onChange={(text) => setTexts({ ...texts, [name]: text })}
      onSubmit={save}
    />
  );
  const actions = (
    <>
      {error && <Problem>{error}</Problem>}
      <Box row gap={2}>
        <Button isPrimary isDisabled={isBusy} onPress={save}>
          Save
        </Button>
        <Button onPress={onClose}>Cancel</Button>
      </Box>
    </>
  );
  return (
    <Modal title="Settings" width={76} footer="kept in this browser" onClose={onClose} actions={actions}>
      {input('rpc', `RPC endpoint for ${chain.name}`, { placeholder: 'the built-in one' })}
      {input('ws', `WebSocket endpoint for ${chain.name}`, { placeholder: 'none: poll every 5 s' })}
      {input('slippage', 'Slippage', { mode: 'decimal', suffix: '%' })}
      {input('etherscanKey', 'Etherscan API key', { mode: 'secret', placeholder: 'for ABIs that Sourcify lacks' })}
      {input('walletConnectId', 'WalletConnect project id', { placeholder: 'for wallets on a phone' })}
      {input('publicUrl', 'Public address for copied links', { placeholder: 'this page' })}
      <Checkbox label="Reduced motion" isChecked={reducedMotion} onChange={setReducedMotion}>
        Reduced motion
      </Checkbox>
    </Modal>
  );
}
