import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import { looksLikeName } from '../abi/address.ts';
import type { NamedAbi } from '../abi/read.ts';
import type { Chain } from '../chain/chains.ts';
import { AbiDialog } from '../screens/dialogs/abi-dialog.tsx';
import { AccountDialog } from '../screens/dialogs/account-dialog.tsx';
import { ChainDialog } from '../screens/dialogs/chain-dialog.tsx';
import { ModelDialog } from '../screens/dialogs/model-dialog.tsx';
import { SettingsDialog } from '../screens/dialogs/settings-dialog.tsx';
import { useSession } from '../screens/session.ts';
import type { Command } from '../terminal/commands.ts';
import { Help } from '../terminal/widgets/help.tsx';
import { Palette } from '../terminal/widgets/palette.tsx';
import { opening, reopen } from './opening.ts';
import { setQuickToOpen } from './storage/quick.ts';
import { changeSettings, settings } from './storage/settings.ts';

export type Dialog = 'palette' | 'help' | 'account' | 'chain' | 'settings' | 'model' | { abi: string | File };

export interface DialogsProps {
  dialog: Dialog;
  chains: readonly Chain[];
  onChain(chain: Chain): void;
  onOpen(dialog: Dialog | undefined): void;
}

export function Dialogs({ dialog, chains, onChain, onOpen }: DialogsProps): ReactElement {
  const current = useStore(settings);
  const { open } = useSession();
  const shared = { settings: current, onChange: changeSettings, onClose: () => onOpen(undefined) };
  const suggest = (query: string): Command[] =>
    /^0x[0-9a-f]{40}$/i.test(query) || looksLikeName(query) ? [{ title: `Open ${query}`, run: () => open(query) }] : [];

  switch (dialog) {
    case 'palette':
      return <Palette suggest={suggest} onClose={shared.onClose} />;
    case 'help':
      return <Help onClose={shared.onClose} />;
    case 'account':
      return (
        <AccountDialog
          {...shared}
          listWallets={async () => (await import('./wallet/wallet.ts')).listWallets()}
          disconnect={async () => (await import('./wallet/wallet.ts')).disconnectWallet()}
        />
      );
    case 'chain':
      return <ChainDialog {...shared} chains={chains} onChain={onChain} />;
    case 'settings':
      return <SettingsDialog {...shared} />;
    case 'model':
      return <ModelDialog {...shared} />;
    default:
      return <AbiDialog source={dialog.abi} onUse={replaceAbi} onClose={shared.onClose} />;
  }
}

/** Gives the open contract the user's own ABI, or takes it away again. */
export async function replaceAbi(pasted: NamedAbi | undefined): Promise<void> {
  const { view } = opening.getState();
  if (!view) return;
  const { saveAbi } = await import('./storage/database.ts');
  setQuickToOpen(view.schema.protocol_id, false);
  await saveAbi(view.schema.protocol_id, pasted && { ...pasted, fingerprint: view.contract.fingerprint });
  await reopen();
}
