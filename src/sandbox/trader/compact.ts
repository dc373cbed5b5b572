import { gzipSync } from 'node:zlib';
import type { Hex } from 'viem';
import { type NodeClient, readDump, wallClock } from '../node.ts';

/** Enough for the recent trades on a screen. */
const KEPT_BLOCKS = 512;

/**
 * Anvil never forgets a block's header or hash, and copies the hashes into every past state that it keeps. Reloading
 * the chain without its old blocks frees them. Accounts, the block number and recent logs stay as they are.
 */
export async function compactChain(node: NodeClient): Promise<void> {
  // A transaction that is not mined yet would be lost.
  const { pending, queued } = await node.getTxpoolStatus();
  if (pending + queued > 0) return;

  const dump = await readDump(node);
  const isKept = (number: Hex | number): boolean =>
    Number(number) === 0 || Number(number) > dump.best_block_number - KEPT_BLOCKS;
  dump.blocks = dump.blocks.filter(({ header }) => isKept(header.number));
  dump.transactions = dump.transactions.filter(({ block_number }) => isKept(block_number));
  const state: Hex = `0x${gzipSync(JSON.stringify(dump), { level: 1 }).toString('hex')}`;

  await node.request<{ Method: 'anvil_reset'; Parameters: []; ReturnType: null }>({
    method: 'anvil_reset',
    params: [],
  });
  await node.loadState({ state });
  // The reset turned the clock back to the genesis block.
  await node.request<{ Method: 'evm_setTime'; Parameters: [number]; ReturnType: number }>({
    method: 'evm_setTime',
    params: [wallClock()],
  });
}
