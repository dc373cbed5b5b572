import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import type { Chain } from '../chain/chains.ts';
import { ContractScreen } from '../screens/contract/contract-screen.tsx';
import { Boundary } from '../screens/parts/boundary.tsx';
import { firstValuesShown, lazy } from '../screens/parts/lazy.tsx';
import { Shell } from '../screens/parts/shell.tsx';
import { type Session, SessionContext } from '../screens/session.ts';
import { neutralise } from '../terminal/cells/glyphs.ts';
import { useCommands } from '../terminal/commands.ts';
import { Text } from '../terminal/primitives.tsx';
import { Toasts, toast } from '../terminal/widgets/toasts.tsx';
import type { Dialog } from './dialogs.tsx';
import type { Added } from './extras.tsx';
import { accountOn, chainFor, chainsOf, connectionTo, resolveNameOn } from './network.ts';
import { followDrift, opening, reopen } from './opening.ts';
import { usePageInput } from './page-input.ts';
import { formatRoute, go, leaveView, route } from './route.ts';
import { changeSettings, settings } from './storage/settings.ts';

const Dialogs = lazy(async () => (await import('./dialogs.tsx')).Dialogs);
const Home = lazy(async () => (await import('./discovering.tsx')).HomeScreen);
const Extras = lazy(async () => (await firstValuesShown.then(() => import('./extras.tsx'))).Extras);
const Unopened = lazy(async () => (await import('../screens/home/unopened.tsx')).Unopened);

/** A longer link is cut short by chat programs. */
const MAX_LINKED_ABI = 6_000;

export function App(): ReactElement {
  const here = useStore(route);
  const current = useStore(settings);
  const { key, view, error, news } = useStore(opening);
  const [dialog, setDialog] = useState<Dialog>();
  const [added, setAdded] = useState<Added>({});
  const chains = useMemo(() => chainsOf(current), [current]);
  const named = chainFor(current, here.chain);
  const connection = connectionTo(named ?? (chains[0] as Chain));
  const { chain } = connection;

  const switchTo = ({ slug }: Chain): void => {
    go({ chain: slug, target: here.target }, here.target ? 'push' : 'replace');
    void changeSettings({ chain: slug });
  };
  const session = useMemo((): Session => {
    const account = accountOn(chain, current);
    const signer: Session['signer'] = async () => {
      const wallet = await import('./wallet/wallet.ts');
      return account?.kind === 'sandbox' ? wallet.sandboxSigner(connection) : wallet.walletSigner();
    };
    return {
      connection,
      account: account?.address,
      signer: account && account.kind !== 'watch' ? signer : undefined,
      slippage: current.slippage,
      resolveName: (name) => resolveNameOn(chain, name),
      open: (target) => go({ chain: chain.slug, target }),
      linkTo(place) {
        const contract = opening.getState().view?.contract;
        const pasted =
          contract?.abiSource === 'pasted'
            ? JSON.stringify(contract.abi, (name, value) => (name === 'internalType' ? undefined : value))
            : route.getState().abi;
        const abi = pasted && pasted.length <= MAX_LINKED_ABI ? pasted : undefined;
        return (
          (current.publicUrl || location.origin + location.pathname) +
          formatRoute({ ...place, abi, chain: chain.slug, target: contract?.address })
        );
      },
      chooseAccount: () => setDialog('account'),
      chooseChain: () => setDialog('chain'),
      pasteAbi: () => setDialog({ abi: '' }),
      forgetAbi: () => void import('./dialogs.tsx').then(({ replaceAbi }) => replaceAbi(undefined)),
    };
  }, [connection, chain, current]);

  useCommands([
    here.target !== undefined && { title: 'Back', keys: ['Backspace'], hint: 'back', run: leaveView },
    { title: 'Home', keys: ['h'], run: () => go({ chain: chain.slug }) },
    { title: 'Wallet and account', keys: ['w'], hint: 'wallet', run: session.chooseAccount },
    {
      title: 'Next chain',
      keys: ['Alt+C'],
      hint: 'chain',
      run: () => switchTo(chains[(chains.findIndex(({ id }) => id === chain.id) + 1) % chains.length] as Chain),
    },
    { title: 'Choose or add a chain', run: session.chooseChain },
    { title: 'Settings', keys: [','], hint: here.target ? undefined : 'settings', run: () => setDialog('settings') },
    { title: 'Model for labels', run: () => setDialog('model') },
    { title: 'set reduced-motion', run: () => changeSettings({ reducedMotion: !current.reducedMotion }) },
    { title: 'Commands', keys: [':', 'Ctrl+K'], hint: 'commands', run: () => setDialog('palette') },
    { title: 'Help', keys: ['?', 'F1'], hint: 'help', run: () => setDialog('help') },
  ]);
  usePageInput({ onAddress: session.open, onAbi: view && ((source) => setDialog({ abi: source })) });
  useEffect(() => {
    document.title = view ? `${neutralise(view.schema.title)} · Sanctum` : 'Sanctum';
    if (news) toast(news, 'high');
  }, [view, news]);

  const screen = (): ReactElement => {
    if (!named || (error !== undefined && !view)) {
      const others =
        chain.slug === 'sandbox' ? [] : chains.filter(({ id, slug }) => id !== chain.id && slug !== 'sandbox');
      return (
        <Unopened
          target={here.target}
          unknownChain={named ? undefined : here.chain}
          error={error}
          others={others.map(connectionTo)}
          onChain={switchTo}
          onRetry={reopen}
          onSettings={() => setDialog('settings')}
        />
      );
    }
    if (!here.target) return <Home chains={chains} onChain={switchTo} />;
    if (view)
      return (
        <ContractScreen
          opened={view}
          {...added}
          place={here}
          onMove={(place) => go({ ...place, chain: here.chain, target: here.target, abi: here.abi })}
          onDrift={followDrift}
        />
      );
    return (
      <Shell title="SANCTUM">
        <Text padX={1} wrap>{`Opening ${here.target} on ${chain.name}…`}</Text>
      </Shell>
    );
  };
  return (
    <SessionContext value={session}>
      <Boundary key={key}>{screen()}</Boundary>
      {dialog && <Dialogs dialog={dialog} chains={chains} onChain={switchTo} onOpen={setDialog} />}
      <Extras view={view} onChange={setAdded} />
      <Toasts />
    </SessionContext>
  );
}
