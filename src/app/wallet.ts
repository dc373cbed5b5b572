// Every signer goes through wagmi: EIP-6963 wallets, WalletConnect, and the sandbox's own unlocked account.
import { custom, defineChain, type EIP1193Provider } from 'viem';
import { type Config, type Connector, createConfig, injected } from 'wagmi';
import {
  connect,
  disconnect,
  getConnection,
  reconnect,
  sendTransaction,
  switchChain,
  watchConnection,
} from 'wagmi/actions';
import { type Chain, LIVE_CHAINS } from '../chain/chains.ts';
import { type Connection, readChainId } from '../chain/connection.ts';
import { SANDBOX_CHAIN_ID, SANDBOX_WALLET } from '../chain/sandbox.ts';
import type { Signer } from '../plan/send.ts';
import type { WalletOption } from '../screens/dialogs/account-dialog.tsx';
import { chainsOf, connectionTo } from './network.ts';
import { changeSettings, settings } from './settings.ts';

let wallets: { key: string; config: Config; restored: Promise<unknown>; stop(): void } | undefined;

function configFor(
  chains: readonly Chain[],
  options: Pick<Parameters<typeof createConfig>[0], 'connectors' | 'storage' | 'multiInjectedProviderDiscovery'>,
): Config {
  const [first, ...rest] = chains.map((chain) =>
    defineChain({
      id: chain.id,
      name: chain.name,
      nativeCurrency: { name: chain.native, symbol: chain.native, decimals: 18 },
      // A wallet is told this when it adds the chain, so the public endpoint is given wherever there is one.
      rpcUrls: { default: { http: [LIVE_CHAINS.find(({ id }) => id === chain.id)?.rpc ?? chain.rpc] } },
    }),
  );
  const transports = Object.fromEntries(chains.map((chain) => [chain.id, custom(connectionTo(chain).rpc)]));
  return createConfig({ ...options, chains: [first as NonNullable<typeof first>, ...rest], transports });
}

/** The user's wallets. The account in the settings follows whichever one is connected. */
async function walletConfig(): Promise<Config> {
  const chains = chainsOf(settings.getState());
  const key = JSON.stringify([chains.map((chain) => chain.id), settings.getState().walletConnectId]);
  if (wallets?.key !== key) {
    wallets?.stop();
    const config = configFor(chains, { connectors: [injected()] });
    const follow = (): void => {
      const { status, address } = getConnection(config);
      const { account } = settings.getState();
      if (
        account?.kind !== 'wallet' ||
        status === 'connecting' ||
        status === 'reconnecting' ||
        account.address === address
      )
        return;
      void changeSettings({ account: address && { kind: 'wallet', address } });
    };
    const restored =
      settings.getState().account?.kind === 'wallet' ? reconnect(config).then(follow) : Promise.resolve();
    wallets = { key, config, restored, stop: watchConnection(config, { onChange: follow }) };
  }
  await wallets.restored;
  return wallets.config;
}

/** Picks up the wallet of the last visit, without a prompt. */
export async function restoreWallet(): Promise<void> {
  await walletConfig();
}

export async function listWallets(): Promise<WalletOption[]> {
  const config = await walletConfig();
  const isAnnounced = (connector: Connector): boolean => connector.type === 'injected' && connector.id !== 'injected';
  // `window.ethereum` is offered only for a wallet that does not announce itself.
  const offersLegacy = 'ethereum' in window && !config.connectors.some(isAnnounced);
  return config.connectors
    .filter((connector) => connector.id !== 'injected' || offersLegacy)
    .map((connector) => ({
      name: connector.id === 'injected' ? 'Browser wallet' : connector.name,
      async connect() {
        if (getConnection(config).connector?.uid !== connector.uid) await connect(config, { connector });
        const { address } = getConnection(config);
        await changeSettings({ account: address && { kind: 'wallet', address } });
      },
    }));
}

export async function disconnectWallet(): Promise<void> {
  const wasConnected = settings.getState().account?.kind === 'wallet';
  const config = wasConnected ? await walletConfig() : undefined;
  await changeSettings({ account: undefined });
  if (config) await disconnect(config);
}

export async function walletSigner(): Promise<Signer> {
  return signerOf(await walletConfig());
}

/** Anvil signs for its first account, so no key is in the app, and it can act on no other chain. */
export async function sandboxSigner({ chain, rpc }: Connection): Promise<Signer> {
  const request = async (args: { method: string }): Promise<unknown> => {
    if ((await readChainId(rpc)) !== SANDBOX_CHAIN_ID) throw new Error('The sandbox wallet works only on the sandbox.');
    return /^eth_(requestA|a)ccounts$/.test(args.method) ? [SANDBOX_WALLET] : rpc.request(args);
  };
  const provider = { request, on() {}, removeListener() {} } as unknown as EIP1193Provider;
  const connector = injected({ shimDisconnect: false, target: { id: 'sandbox', name: 'Sandbox wallet', provider } });
  const config = configFor([chain], { storage: null, multiInjectedProviderDiscovery: false });
  await connect(config, { connector });
  return signerOf(config);
}

function signerOf(config: Config): Signer {
  const { connector } = getConnection(config);
  if (!connector) throw new Error('The wallet is not connected.');
  return {
    account: async () => (await connector.getAccounts())[0],
    chainId: () => connector.getChainId(),
    switchChain: async (chainId) => void (await switchChain(config, { connector, chainId })),
    send: ({ from, ...transaction }) => sendTransaction(config, { ...transaction, account: from, connector }),
  };
}
