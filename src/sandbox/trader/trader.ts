import { setTimeout as sleep } from 'node:timers/promises';
import type { Hex } from 'viem';
import { messageOf, SanctumError } from '../../base/error.ts';
import { type NodeClient, transact, wallClock } from '../node.ts';
import { TRADER } from '../recipes/accounts.ts';
import { BOT } from '../recipes/feeds.ts';
import type { Gate } from '../routes/gate.ts';
import { compactChain } from './compact.ts';
import { advance, type Market, OPENING_CALL, OPENING_MARKET, roundCall } from './market.ts';

export interface Trader {
  /** Resolves if the chain can no longer be trusted. */
  failed: Promise<SanctumError>;
  stop(): void;
}

/** EIP-2935's contract gains a slot with each block, which slows mining and swells every past state. */
const BLOCK_HASH_HISTORY = '0x0000F90827F1C53a10cb7A02335B175320002935';
/** Two hours, in which anvil grows by about 100 MB. Compacting holds requests for a second or two. */
const ROUNDS_PER_COMPACTION = 3_600;
const ROUND_SECONDS = 2;
const HISTORY_ROUNDS = 60;
/** On a slow machine a quick start matters more than a full chart. */
const HISTORY_BUDGET_MS = 1_300;

/** How long before the present the chain must begin, to leave room for the trader's history. */
export const HISTORY_SECONDS = (HISTORY_ROUNDS + 2) * ROUND_SECONDS;

/** Mines the first block of a chain without a trader. */
export async function openQuietly(node: NodeClient): Promise<void> {
  await send(node, OPENING_CALL, wallClock());
}

/** Trades through the last two minutes as fast as anvil mines, and then in real time until stopped. */
export async function startTrader(node: NodeClient, exclusively: Gate['exclusively']): Promise<Trader> {
  await node.setCode({ address: BLOCK_HASH_HISTORY, bytecode: '0x' });
  let market = await tradeHistory(node);
  const stopping = new AbortController();

  async function trade(): Promise<void> {
    while (await sleep(ROUND_SECONDS * 1000, true, { signal: stopping.signal }).catch(() => false)) {
      market = advance(market, Math.random);
      // A user may have paused mining or reverted the chain, and the next round makes up for a lost one.
      await send(node, roundCall(market, Math.random)).catch(() => undefined);
      if (market.round % ROUNDS_PER_COMPACTION === 0) await exclusively(() => compactChain(node));
    }
  }

  return {
    failed: new Promise((resolve) => {
      trade().catch((cause: unknown) => {
        const message = `The sandbox failed while dropping its old blocks: ${messageOf(cause)}`;
        if (!stopping.signal.aborted) resolve(new SanctumError('sandbox_failed', message, { cause }));
      });
    }),
    stop: () => stopping.abort(),
  };
}

async function tradeHistory(node: NodeClient): Promise<Market> {
  const now = wallClock();
  const began = performance.now();
  let timestamp = now - HISTORY_ROUNDS * ROUND_SECONDS;
  await send(node, OPENING_CALL, timestamp);

  let market = OPENING_MARKET;
  for (let left = HISTORY_ROUNDS; left > 1; ) {
    // When fewer rounds will fit than remain, they are spread out so as still to reach the present.
    const spent = performance.now() - began;
    const fitting = market.round < 5 ? left : Math.floor(((HISTORY_BUDGET_MS - spent) * market.round) / spent);
    left = Math.min(left, fitting);
    if (left <= 1) break;
    timestamp += Math.floor((now - timestamp) / left--);
    market = advance(market, Math.random);
    await send(node, roundCall(market, Math.random), timestamp);
  }
  // Anvil's clock runs on from the last time that it was given.
  market = advance(market, Math.random);
  await send(node, roundCall(market, Math.random), wallClock());
  return market;
}

async function send(node: NodeClient, data: Hex, timestamp?: number): Promise<void> {
  if (timestamp !== undefined) await node.setNextBlockTimestamp({ timestamp: BigInt(timestamp) });
  await transact(node, { from: TRADER, to: BOT, data });
}
