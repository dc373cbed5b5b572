// A wagmi connector for WalletConnect. It only ever asks a wallet to send, so it needs no RPC URL and is given none.
import type Client from '@walletconnect/sign-client';
import { type Address, BaseError, getAddress, isAddress, MethodNotSupportedRpcError, numberToHex } from 'viem';
import { type CreateConnectorFn, createConnector } from 'wagmi';
import type { Pairing } from '../../screens/dialogs/account-dialog.tsx';

type Provider = { request(call: { method: string; params?: object[] }): Promise<unknown> };
/** Unless there is a session already, `pair` must come before `connect`. */
export type Pairs = { pair(pairing: Pairing): Promise<void> };
/** The session in use, and the account that its wallet last chose. */
type Saved = { topic: string; account?: Address };

export const WALLETCONNECT = 'walletConnect';
/** Left alone, the SDK tries the relay for a minute. */
const RELAY_TIMEOUT_MS = 15_000;

const clients = new Map<string, Promise<Client>>();

export function walletConnect(projectId: string): CreateConnectorFn<Provider, Pairs, Record<string, Saved>> {
  return createConnector<Provider, Pairs, Record<string, Saved>>(({ chains, emitter, storage }) => {
    const key = `${WALLETCONNECT}.${projectId}`;
    const saved = async (): Promise<Saved | undefined> => (await storage?.getItem(key)) ?? undefined;
    let wantedChain: number | undefined;
    let followed: Client | undefined;

    async function open(): Promise<Client> {
      const client = await clientFor(projectId);
      if (followed === client) return client;
      followed = client;
      const ifOurs = async (topic: string, act: () => unknown): Promise<unknown> =>
        (await saved())?.topic === topic && act();
      client.on('session_delete', ({ topic }) => ifOurs(topic, drop));
      client.on('session_expire', ({ topic }) => ifOurs(topic, drop));
      client.on('session_update', ({ topic }) =>
        ifOurs(topic, async () => {
          const offered = grantsOf(client, topic).map(({ account }) => account);
          const chosen = (await saved())?.account;
          await choose(chosen && offered.includes(chosen) ? [chosen] : offered);
        }),
      );
      client.on('session_event', ({ topic, params: { event } }) =>
        ifOurs(topic, () => event.name === 'accountsChanged' && Array.isArray(event.data) && choose(event.data)),
      );
      return client;
    }

    /** The session as it is now, with the chains that the wallet approved for its account. */
    async function current(): Promise<Required<Saved> & { client: Client; approved: number[]; chainId: number }> {
      const [client, { topic = '', account: chosen } = {}] = await Promise.all([open(), saved()]);
      const grants = grantsOf(client, topic);
      if (!grants[0]) throw new BaseError('The WalletConnect session has ended. Connect the wallet again.');
      const account = chosen ?? grants[0].account;
      // Some wallets announce another account without adding it to the session.
      const own = grants.filter((grant) => grant.account === account);
      const approved = (own.length > 0 ? own : grants).map(({ chainId }) => chainId);
      const chainId = approved.find((id) => id === wantedChain) ?? (approved[0] as number);
      return { client, topic, account, approved, chainId };
    }

    async function approvedChain(chainId: number): Promise<(typeof chains)[number]> {
      const chain = chains.find(({ id }) => id === chainId);
      if (chain && (await current()).approved.includes(chainId)) return chain;
      const name = chain?.name ?? `chain ${chainId}`;
      throw new BaseError(`The wallet did not approve ${name}. Enable it there, then disconnect and connect again.`);
    }

    async function choose([first]: readonly unknown[]): Promise<void> {
      const [account, session] = [addressIn(String(first)), await saved()];
      if (!account || !session) return drop();
      await storage?.setItem(key, { ...session, account });
      emitter.emit('change', { accounts: [account] });
    }

    async function disconnect(): Promise<void> {
      const session = await saved();
      await storage?.removeItem(key);
      if (session && followed) end(followed, session.topic);
    }

    async function drop(): Promise<void> {
      await disconnect();
      emitter.emit('disconnect');
    }

    const isAuthorized = async (): Promise<boolean> => {
      const session = await saved();
      return session !== undefined && grantsOf(await open(), session.topic).length > 0;
    };

    return {
      id: WALLETCONNECT,
      type: WALLETCONNECT,
      name: 'WalletConnect',
      isAuthorized,
      disconnect,
      async pair(pairing) {
        if (await isAuthorized()) return;
        const chainIds = chains.map(({ id }) => id);
        await storage?.setItem(key, { topic: await propose(await open(), chainIds, pairing) });
      },
      async connect({ withCapabilities } = {}) {
        const { account, chainId } = await current();
        // wagmi's conditional return type cannot be narrowed.
        return { accounts: [withCapabilities ? { address: account, capabilities: {} } : account] as never, chainId };
      },
      getAccounts: async () => [(await current()).account],
      getChainId: async () => (await current()).chainId,
      // Every request names its chain, so the wallet need not be asked to switch, and its own choice does not matter.
      async switchChain({ chainId }) {
        const chain = await approvedChain(chainId);
        wantedChain = chainId;
        emitter.emit('change', { chainId });
        return chain;
      },
      getProvider: async (bound) => ({
        async request({ method, params }) {
          const { client, topic, chainId: fallback } = await current();
          const { id } = await approvedChain(bound?.chainId ?? fallback);
          if (method === 'eth_chainId') return numberToHex(id);
          if (method !== 'eth_sendTransaction') throw new MethodNotSupportedRpcError(new Error(method), { method });
          if (!client.core.relayer.connected) await viaRelay(client, client.core.relayer.transportOpen());
          return client.request({ topic, chainId: `eip155:${id}`, request: { method, params } });
        },
      }),
      onAccountsChanged: choose,
      onChainChanged: (chainId) => emitter.emit('change', { chainId: Number(chainId) }),
      onDisconnect: drop,
    };
  });
}

/** Only the sign client is used: WalletConnect's providers would send reads to its RPC service. */
async function clientFor(projectId: string): Promise<Client> {
  const { SignClient } = await import('@walletconnect/sign-client');
  const client =
    clients.get(projectId) ??
    SignClient.init({
      projectId,
      // The SDK keeps one core for each prefix, and would go on using the first project id that it saw.
      customStoragePrefix: projectId,
      telemetryEnabled: false,
      metadata: {
        name: 'Sanctum',
        description: 'A DeFi terminal',
        url: location.origin,
        icons: [new URL('icon.svg', location.href).href],
      },
    });
  clients.set(projectId, client);
  return client;
}

/** Shows a pairing link, and gives the topic of the session that a wallet makes from it. */
async function propose(client: Client, chainIds: number[], { onLink, signal }: Pairing): Promise<string> {
  signal.throwIfAborted();
  const chains = chainIds.map((id) => `eip155:${id}`);
  const eip155 = { chains, methods: ['eth_sendTransaction'], events: ['accountsChanged', 'chainChanged'] };
  const { uri, approval } = await viaRelay(client, client.connect({ optionalNamespaces: { eip155 } }));
  if (uri && !signal.aborted) onLink(uri);
  const { topic } = await approval().catch((error: { message?: string }) => {
    throw new Error(`The wallet did not connect: ${error.message}`);
  });
  if (!signal.aborted && grantsOf(client, topic).length > 0) return topic;
  // A link cannot be withdrawn from the relay, so a wallet that answers an abandoned one is told at once.
  end(client, topic);
  signal.throwIfAborted();
  throw new Error('The wallet approved no account that can send transactions.');
}

/** Fails as soon as the relay refuses, or when it has not answered in time. */
function viaRelay<Result>({ core: { relayer } }: Client, task: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stopWaiting = (): void => {
      clearTimeout(timer);
      relayer.off('relayer_error', refused);
    };
    const fail = (problem: string): void => {
      stopWaiting();
      reject(new BaseError(`WalletConnect's relay ${problem}`));
    };
    const unreachable = (): void => fail('could not be reached. Check the network, and the project id in Settings.');
    const refused = ({ message }: Error): void =>
      fail(`refused the connection (${/\((.+)\)/.exec(message)?.[1] ?? message}). Check the project id in Settings.`);
    const timer = setTimeout(unreachable, RELAY_TIMEOUT_MS);
    relayer.on('relayer_error', refused);
    task.then(resolve, unreachable).finally(stopWaiting);
  });
}

/** Not awaited, and allowed to fail: the user must be able to leave while the relay is down. */
function end(client: Client, topic: string): void {
  if (!client.session.keys.includes(topic)) return;
  client.disconnect({ topic, reason: { code: 6000, message: 'User disconnected.' } }).catch(() => undefined);
}

/** Each account and chain on which the session allows transactions. */
function grantsOf({ session }: Client, topic: string): { account: Address; chainId: number }[] {
  return Object.values(session.keys.includes(topic) ? session.get(topic).namespaces : {})
    .flatMap(({ methods, accounts }) => (methods.includes('eth_sendTransaction') ? accounts : []))
    .flatMap((text) => {
      const [account, chainId] = [addressIn(text), /^eip155:(\d+):/.exec(text)?.[1]];
      return account && chainId ? [{ account, chainId: Number(chainId) }] : [];
    });
}

/** Wallets write an account either bare or as `eip155:1:0x…`. */
function addressIn(text: string): Address | undefined {
  const address = text.slice(text.lastIndexOf(':') + 1);
  return isAddress(address, { strict: false }) ? getAddress(address) : undefined;
}
