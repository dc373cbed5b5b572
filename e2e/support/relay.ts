import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { SignClient } from '@walletconnect/sign-client';
import type { Address } from 'viem';
import { WebSocket, WebSocketServer } from 'ws';

export const PROJECT_ID = '0123456789abcdef0123456789abcdef';

export interface Relay {
  url: string;
  /** Makes it accept connections and never answer. */
  isSilent: boolean;
  /** How many requests it has left unanswered. */
  ignored: number;
  stop(): void;
}

type Params = Record<'topic' | 'message' | 'pairingTopic' | 'sessionTopic', string> &
  Record<'sessionProposal' | 'sessionProposalResponse' | 'sessionSettlementRequest', string> & { topics: string[] };

/** A stand-in for WalletConnect's relay. It keeps each message until the other side subscribes to its topic. */
export async function startRelay(): Promise<Relay> {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const peers = new Map<WebSocket, { name: string; topics: Set<string> }>();
  let mail: { from: string; topic: string; message: string }[] = [];
  let nextId = Date.now() * 1000;
  const relay: Relay = {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    isSilent: false,
    ignored: 0,
    stop() {
      for (const socket of server.clients) socket.terminate();
      server.close();
    },
  };

  function deliver(): void {
    mail = mail.filter(({ from, topic, message }) => {
      const [socket] = [...peers].find(([, peer]) => peer.name !== from && peer.topics.has(topic)) ?? [];
      // An empty attestation keeps the wallet from asking the Verify service for one.
      const params = { id: topic, data: { topic, message, publishedAt: Date.now(), attestation: '' } };
      socket?.send(JSON.stringify({ jsonrpc: '2.0', id: nextId++, method: 'irn_subscription', params }));
      return !socket;
    });
  }

  server.on('connection', (socket, request) => {
    const query = new URL(request.url!, relay.url).searchParams;
    if (query.get('projectId') !== PROJECT_ID) return socket.close(3000, 'Project not found');
    const name: string = JSON.parse(Buffer.from(query.get('auth')!.split('.')[1]!, 'base64url').toString()).iss;
    const topics = new Set<string>();
    const post = (topic: string, message: string): unknown => mail.push({ from: name, topic, message });
    const methods: Record<string, (params: Params) => unknown> = {
      irn_subscribe: ({ topic }) => topics.add(topic) && topic,
      irn_batchSubscribe: (params) => params.topics.filter((topic) => topics.add(topic)),
      irn_unsubscribe: ({ topic }) => void topics.delete(topic),
      irn_batchFetchMessages: () => ({ messages: [], hasMore: false }),
      irn_publish: ({ topic, message }) => void post(topic, message),
      wc_proposeSession({ pairingTopic, sessionProposal }) {
        topics.add(pairingTopic);
        post(pairingTopic, sessionProposal);
      },
      wc_approveSession(params) {
        topics.add(params.sessionTopic);
        post(params.pairingTopic, params.sessionProposalResponse);
        post(params.sessionTopic, params.sessionSettlementRequest);
      },
    };
    peers.set(socket, { name, topics });
    socket.on('close', () => peers.delete(socket));
    socket.on('message', (data) => {
      const { id, method, params } = JSON.parse(String(data));
      if (relay.isSilent) relay.ignored++;
      if (!method || relay.isSilent) return;
      socket.send(JSON.stringify({ jsonrpc: '2.0', id, result: methods[method]!(params) ?? true }));
      deliver();
    });
  });
  return relay;
}

/** Stands in for WalletConnect's services. Whatever else the page asks of the outside is stopped, and listed. */
export async function routeToRelay(page: Page, relay: Relay): Promise<string[]> {
  const strays: string[] = [];
  const isOutside = ({ hostname }: URL): boolean => !['127.0.0.1', 'localhost'].includes(hostname);
  await page.route(isOutside, (route) => {
    const url = new URL(route.request().url());
    if (url.hostname !== 'verify.walletconnect.org') return strays.push(url.href) && route.abort();
    // The SDK waits five seconds for this frame to vouch for the page's origin.
    const parts = [{}, { id: url.searchParams.get('id') }, {}];
    const attestation = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
    const message = JSON.stringify({ type: 'verify_attestation', attestation });
    return route.fulfill({ contentType: 'text/html', body: `<script>parent.postMessage('${message}', '*')</script>` });
  });
  await page.routeWebSocket(isOutside, (route) => {
    const url = new URL(route.url());
    if (url.hostname !== 'relay.walletconnect.org') return strays.push(url.href) && route.close();
    const socket = new WebSocket(relay.url + url.search);
    const opened = new Promise((resolve) => socket.on('open', resolve));
    route.onMessage((message) => opened.then(() => socket.send(message)));
    route.onClose(() => socket.terminate());
    socket.on('message', (data) => route.send(String(data)));
    socket.on('error', () => route.close());
    socket.on('close', (code, reason) => route.close({ code, reason: String(reason) }));
  });
  return strays;
}

export interface RemoteWallet {
  client: InstanceType<typeof SignClient>;
  rejects: boolean;
  /** Every proposal and request that reached it. */
  proposals: unknown[];
  requests: { chainId: string; request: { method: string; params: Record<string, string>[] } }[];
  /** Approves these accounts on one chain, and gives the session's topic. */
  pair(link: string, accounts: Address[], chainId?: number): Promise<string>;
  stop(): Promise<void>;
}

/** WalletConnect's own sign client as a wallet. It signs by passing transactions to anvil, which holds the keys. */
export async function startWallet(relay: Relay, rpcUrl: string): Promise<RemoteWallet> {
  const stored = new Map<string, unknown>();
  const client = await SignClient.init({
    projectId: PROJECT_ID,
    relayUrl: relay.url,
    telemetryEnabled: false,
    logger: 'silent',
    customStoragePrefix: crypto.randomUUID(),
    metadata: { name: 'Test Wallet', description: 'A wallet for tests', url: 'http://127.0.0.1', icons: [] },
    storage: {
      getKeys: async () => [...stored.keys()],
      getEntries: async <Value>() => [...stored] as [string, Value][],
      getItem: async <Value>(key: string) => stored.get(key) as Value,
      setItem: async (key, value) => void stored.set(key, value),
      removeItem: async (key) => void stored.delete(key),
    },
  });
  const wallet: RemoteWallet = {
    client,
    rejects: false,
    proposals: [],
    requests: [],
    async pair(link, accounts, chainId = 31337) {
      const proposed = new Promise<{ id: number }>((resolve) => client.once('session_proposal', resolve));
      await client.pair({ uri: link });
      const eip155 = {
        accounts: accounts.map((account) => `eip155:${chainId}:${account}`),
        methods: ['eth_sendTransaction'],
        events: ['accountsChanged', 'chainChanged'],
      };
      return (await client.approve({ id: (await proposed).id, namespaces: { eip155 } })).topic;
    },
    async stop() {
      client.core.heartbeat.stop();
      await client.core.relayer.transportClose();
    },
  };
  client.on('session_proposal', ({ params }) => wallet.proposals.push(params));
  client.on('session_request', async ({ id, topic, params }) => {
    wallet.requests.push(params);
    const body = JSON.stringify({ jsonrpc: '2.0', id, method: params.request.method, params: params.request.params });
    const response = wallet.rejects
      ? { jsonrpc: '2.0', id, error: { code: 5000, message: 'User rejected.' } }
      : await (await fetch(rpcUrl, { method: 'POST', headers: { 'content-type': 'application/json' }, body })).json();
    await client.respond({ topic, response });
  });
  return wallet;
}
