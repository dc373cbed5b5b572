import { type ReactElement, useEffect, useRef, useState } from 'react';
import { looksLikeName, parseAddress } from '../../abi/address.ts';
import { messageOf } from '../../base/error.ts';
import { sameAddress } from '../../chain/calls.ts';
import { SANDBOX_CHAIN_ID, SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { Box, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import { Heading, Problem } from '../parts/fact.tsx';
import { useQuery } from '../parts/queries.ts';
import { useSession } from '../session.ts';
import { PairingDialog } from './pairing.tsx';
import { type DialogProps, LabelledInput, useAttempt } from './parts.tsx';

/** For a wallet outside the browser, which has to be given a link. */
export interface Pairing {
  onLink(link: string): void;
  /** Abandons the pairing. */
  signal: AbortSignal;
}

export interface WalletOption {
  name: string;
  connect(pairing: Pairing): Promise<void>;
}

export interface AccountDialogProps extends DialogProps {
  listWallets(): Promise<WalletOption[]>;
  disconnect(): Promise<void>;
}

export function AccountDialog({
  settings,
  onChange,
  onClose,
  listWallets,
  disconnect,
}: AccountDialogProps): ReactElement {
  const { connection, account, signer, resolveName } = useSession();
  const { error, isBusy, attempt } = useAttempt(onClose);
  const [watched, setWatched] = useState('');
  const wallets = useQuery({ queryKey: ['wallets', settings.walletConnectId], queryFn: listWallets });
  const [link, setLink] = useState<string>();
  const pairing = useRef<AbortController>(undefined);
  useEffect(() => () => pairing.current?.abort(), []);
  const isSandbox = connection.chain.id === SANDBOX_CHAIN_ID;

  const connect = (wallet: WalletOption): Promise<void> => {
    pairing.current?.abort();
    pairing.current = new AbortController();
    const { signal } = pairing.current;
    // An abandoned attempt may end minutes later, and must not then close whichever dialog is open.
    return attempt(
      () =>
        new Promise((resolve, reject) => {
          wallet
            .connect({ signal, onLink: setLink })
            .then(() => signal.aborted || resolve(undefined))
            .catch((failure: unknown) => {
              if (signal.aborted) return;
              setLink(undefined);
              reject(failure);
            });
        }),
    );
  };
  const watch = (): Promise<void> =>
    attempt(async () => {
      const address = looksLikeName(watched) ? await resolveName(watched) : parseAddress(watched);
      await onChange({ account: { kind: 'watch', address } });
    });
  const state = !account
    ? sameAddress(settings.account?.address, SANDBOX_WALLET)
      ? "That account's key is public, so it is no account outside the sandbox."
      : 'No account. Values still show; yours need one.'
    : !signer
      ? 'Watched, read-only'
      : settings.account
        ? 'Connected wallet'
        : 'Sandbox wallet, with play money';
  if (link) return <PairingDialog link={link} onClose={onClose} />;
  return (
    <Modal title="Account" width={68} onClose={onClose}>
      <Box>
        <Text wrap>{state}</Text>
        {account && (
          <Text wrap color={INK.bone}>
            {account}
          </Text>
        )}
      </Box>
      <Heading>Wallets</Heading>
      {wallets.data?.length === 0 && (
        <Text wrap>No wallet was found in this browser. For WalletConnect, set a project id in Settings.</Text>
      )}
      {(wallets.data?.length || settings.account) && (
        <Box row wrap gap={2}>
          {wallets.data?.map((wallet, index) => (
            <Button key={wallet.name} grabsFocus={index === 0 && !watched} onPress={() => connect(wallet)}>
              {wallet.name}
            </Button>
          ))}
          {settings.account && (
            <Button onPress={() => attempt(disconnect)}>{isSandbox ? 'Sandbox wallet' : 'Disconnect'}</Button>
          )}
        </Box>
      )}
      <LabelledInput
        label="Watch an address"
        placeholder="0x… or an ENS name, then Enter"
        autoFocus
        value={watched}
        onChange={setWatched}
        onSubmit={watch}
      />
      {isBusy && <Text>Waiting…</Text>}
      {(error || wallets.error) && <Problem>{error ?? messageOf(wallets.error)}</Problem>}
    </Modal>
  );
}
