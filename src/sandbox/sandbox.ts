import { Hono } from 'hono';
import type { SanctumError } from '../base/error.ts';
import { startAnvil } from './anvil.ts';
import { loadImage } from './build/image.ts';
import { connectNode, wallClock } from './node.ts';
import { TRADER } from './recipes/accounts.ts';
import { createGate } from './routes/gate.ts';
import { rpcRoutes } from './routes/rpc.ts';
import { signatureRoutes } from './routes/signatures.ts';
import { sourcifyRoutes } from './routes/sourcify.ts';
import { HISTORY_SECONDS, openQuietly, startTrader } from './trader/trader.ts';

export interface SandboxOptions {
  /** Whether prices move by themselves. Without the trader, only your own transactions make blocks. */
  trader: boolean;
  /** Called with a line of text for each stage of a first build. A start from the cache says nothing. */
  onProgress?(message: string): void;
}

export interface Sandbox {
  /** `/rpc`, `/sourcify` and `/signatures`. */
  routes: Hono;
  /** Anvil itself, for programs other than browsers. */
  nodeUrl: string;
  /** Resolves if the chain fails without having been stopped. */
  crashed: Promise<SanctumError>;
  stop(): Promise<void>;
}

/** Each past state is a full copy in memory. With the trader on, this is about four minutes. */
const KEPT_STATES = 128;
/** Receipts and logs: about half an hour. */
const KEPT_TRANSACTION_BLOCKS = 1_024;

/** Starts a fresh local chain, first building it if the cache has none. */
export async function startSandbox({ trader, onProgress = () => {} }: SandboxOptions): Promise<Sandbox> {
  const { accounts, contracts } = await loadImage(onProgress);
  const anvil = await startAnvil({
    args: [
      '--prune-history',
      String(KEPT_STATES),
      '--transaction-block-keeper',
      String(KEPT_TRANSACTION_BLOCKS),
      '--no-request-size-limit',
    ],
    genesis: { accounts, timestamp: wallClock() - HISTORY_SECONDS },
  });
  try {
    const node = connectNode(anvil.url);
    await node.impersonateAccount({ address: TRADER });
    const gate = createGate();
    if (!trader) await openQuietly(node);
    const trading = trader ? await startTrader(node, gate.exclusively) : undefined;
    return {
      routes: new Hono()
        .use(gate.middleware)
        .route('/rpc', rpcRoutes(anvil.url))
        .route(
          '/sourcify',
          sourcifyRoutes(contracts, (address, slot) => node.getStorageAt({ address, slot })),
        )
        .route('/signatures', signatureRoutes(contracts)),
      nodeUrl: anvil.url,
      crashed: trading ? Promise.race([anvil.crashed, trading.failed]) : anvil.crashed,
      stop() {
        trading?.stop();
        return anvil.stop();
      },
    };
  } catch (error) {
    await anvil.stop();
    throw error;
  }
}
