// Every signer goes through wagmi: EIP-6963 wallets, WalletConnect, and the sandbox's own unlocked account.
import { custom, defineChain, defineTransactionRequest, type EIP1193Provider, numberToHex } from 'viem';
import { type Config, type Connector, createConfig, createStorage, injected } from 'wagmi';
import {
  connect,
  disconnect,
  getConnection,
  reconnect,
  sendTransaction,
  switchChain,
  watchConnection,
} from 'wagmi/actions';
import { type Chain, findChain } from '../../chain/chains.ts';
import { type Connection, readChainId } from '../../chain/connection.ts';
import { SANDBOX_CHAIN_ID, SANDBOX_WALLET } from '../../chain/sandbox.ts';
import type { Signer } from '../../plan/send.ts';
import type { Pairing, WalletOption } from '../../screens/dialogs/account-dialog.tsx';
import { DEFAULT_SETTINGS } from '../../screens/settings.ts';
import { chainsOf, connectionTo } from '../network.ts';
import { changeSettings, settings } from '../storage/settings.ts';
import { type Pairs, WALLETCONNECT, walletConnect } from './walletconnect.ts';

const UNKNOWN_CHAIN = 4902;

/** wagmi's saved state is not read back: it holds empty shells of connectors, which wagmi would fall back on. */
const storage = createStorage({
  storage: {
    getItem: (key) => (key === 'wagmi.store' ? null : localStorage.getItem(key)),
    setItem: (key, value) => localStorage.setItem(key, value),
    removeItem: (key) => localStorage.removeItem(key),
  },
});

let wallets: { key: string; projectId: string; config: Config; restored: Promise<void>; stop(): void } | undefined;

/** What a wallet may be told when it adds a chain. Any URL that the user typed may hold a key. */
function publicRpcOf(chainId: number): string | undefined {
  return findChain(chainsOf(DEFAULT_SETTINGS), chainId)?.rpc;
}

function configFor(
  chains: readonly Chain[],
  options: Pick<Parameters<typeof createConfig>[0], 'connectors' | 'storage' | 'multiInjectedProviderDiscovery'>,
): Config {
  const [first, ...rest] = chains.map((chain) =>
    defineChain({
      id: chain.id,
      name: chain.name,
      nativeCurrency: { name: chain.native, symbol: chain.native, decimals: 18 },
      rpcUrls: { default: { http: [publicRpcOf(chain.id) ?? ''] } },
      // viem leaves the id out. With it, a wallet that has just moved to another chain can refuse.
      formatters: {
        transactionRequest: defineTransactionRequest({ format: () => ({ chainId: numberToHex(chain.id) }) }),
      },
    }),
  );
  const transports = Object.fromEntries(chains.map((chain) => [chain.id, custom(connectionTo(chain).rpc)]));
  return createConfig({ ...options, chains: [first as NonNullable<typeof first>, ...rest], transports });
}

/** The user's wallets. The account in the settings follows whichever one is connected. */
async function walletConfig(): Promise<Config> {
  const chains = chainsOf(settings.getState());
  const projectId = settings.getState().walletConnectId;
  const key = JSON.stringify([chains, projectId]);
  if (wallets?.key !== key) {
    wallets?.stop();
    // A WalletConnect session cannot move to another project.
    if (wallets && wallets.projectId !== projectId && getConnection(wallets.config).connector?.id === WALLETCONNECT)
      void disconnect(wallets.config);
    const connectors = [injected(), ...(projectId ? [walletConnect(projectId)] : [])];
    const config = configFor(chains, { connectors, storage });
    const stop = watchConnection(config, { onChange: () => follow(config) });
    wallets = { key, projectId, config, stop, restored: restore(config) };
  }
  const { config, restored } = wallets;
  await restored;
  return config;
}

function follow(config: Config): void {
  const { status, address } = getConnection(config);
  const { account } = settings.getState();
  const isSettled = config === wallets?.config && status !== 'connecting' && status !== 'reconnecting';
  if (isSettled && account?.kind === 'wallet' && account.address !== address)
    void changeSettings({ account: address && { kind: 'wallet', address } });
}

/** Only the wallet last chosen. Left to itself, wagmi takes any other that once allowed this site. */
async function restore(config: Config): Promise<void> {
  if (settings.getState().account?.kind !== 'wallet') return;
  const recent = await storage.getItem('recentConnectorId');
  const connectors = config.connectors.filter(({ id }) => id === recent);
  if (connectors.length > 0) await reconnect(config, { connectors });
  follow(config);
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
      connect: (pairing) => connectWallet(connector.id, pairing),
    }));
}

/** By id, since the settings may have replaced the connectors since they were listed. */
async function connectWallet(id: string, pairing: Pairing): Promise<void> {
  const config = await walletConfig();
  const connector = config.connectors.find((other) => other.id === id);
  if (!connector) throw new Error('That wallet is no longer available.');
  const previous = getConnection(config).connector;
  if (previous?.uid !== connector.uid) {
    if (id === WALLETCONNECT) await (connector as Connector & Pairs).pair(pairing);
    await connect(config, { connector });
    // Otherwise wagmi would go back to it, unasked, when the new one disconnects.
    if (previous) await disconnect(config, { connector: previous });
  }
  const { address } = getConnection(config);
  await changeSettings({ account: address && { kind: 'wallet', address } });
}

export async function disconnectWallet(): Promise<void> {
  const wasConnected = settings.getState().account?.kind === 'wallet';
  const config = wasConnected ? await walletConfig() : undefined;
  await changeSettings({ account: undefined });
  if (config) await disconnect(config);
}

export async function walletSigner(): Promise<Signer> {
  const config = await walletConfig();
  // It may have been connected in another tab.
  if (!getConnection(config).connector) await restore(config);
  return signerOf(config);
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
    switchChain: (chainId) => moveWallet(config, connector, chainId),
    send: ({ from, ...transaction }) => sendTransaction(config, { ...transaction, account: from, connector }),
  };
}

/** wagmi offers a wallet any chain that it lacks, which cannot be done without a public endpoint. */
async function moveWallet(config: Config, connector: Connector, chainId: number): Promise<void> {
  if (connector.id === WALLETCONNECT || publicRpcOf(chainId)) {
    await switchChain(config, { connector, chainId });
    return;
  }
  const provider = (await connector.getProvider()) as EIP1193Provider;
  await provider
    .request({ method: 'wallet_switchEthereumChain', params: [{ chainId: numberToHex(chainId) }] })
    .catch((error: { code?: number; data?: { originalError?: { code?: number } } }) => {
      // MetaMask on a phone wraps the code.
      if ((error.data?.originalError?.code ?? error.code) !== UNKNOWN_CHAIN) throw error;
      throw new Error(`Add chain ${chainId} to the wallet first. Its RPC URL may hold a key, so it is not passed on.`);
    });
}
