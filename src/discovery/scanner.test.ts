import { type Hex, numberToHex } from 'viem';
import { expect, test } from 'vitest';
import { type Rpc, RpcError } from '../chain/rpc.ts';
import { type LogFilter, Scanner } from './scanner.ts';

const NAMED: LogFilter = { address: ['0x0000000000000000000000000000000000000001'] };

/** A node with one log in every block, and a scanner on it. */
function setUp(limits: { span?: number; needsAddress?: boolean } = {}) {
  const node = { head: 1_000, forkedAt: Infinity, isDown: false };
  const blockOf = (tag: string): number => (tag === 'latest' ? node.head : Number(tag));
  function answer(method: string, [first]: unknown[]): unknown {
    if (node.isDown) throw new Error('down');
    if (method === 'eth_getBlockByNumber') {
      const block = blockOf(first as string);
      return block > node.head ? null : { number: numberToHex(block), hash: `${block}:${block >= node.forkedAt}` };
    }
    const { fromBlock, toBlock, address } = first as LogFilter & { fromBlock: Hex; toBlock: Hex };
    const length = blockOf(toBlock) - Number(fromBlock) + 1;
    if (length > (limits.span ?? 500) || (limits.needsAddress && !address))
      throw new RpcError({ code: -32602, message: 'refused' });
    return Array.from({ length }, (_, index) => ({ blockNumber: numberToHex(Number(fromBlock) + index) }));
  }
  const rpc: Rpc = { request: async ({ method, params }) => answer(method, params as unknown[]) as never };
  const scanner = new Scanner(rpc);
  const read = new Set<number>();
  async function scan(times: number, blocksEach = 0, filters = [NAMED]): Promise<void> {
    for (let time = 0; time < times; time++) {
      node.head += blocksEach;
      for (const log of (await scanner.scan(filters, 0)).logs) read.add(Number(log.blockNumber));
    }
  }
  function unread(): number[] {
    const { from, to } = scanner.coverage!;
    return Array.from({ length: Number(to - from) + 1 }, (_, at) => Number(from) + at).filter((one) => !read.has(one));
  }
  return { node, scanner, scan, unread };
}

test('it looks back 100 blocks and then keeps up', async () => {
  const { scanner, scan, unread } = setUp();
  await scan(2);
  await scan(5, 20);
  expect(scanner.coverage).toEqual({ from: 900n, to: 1_100n, head: 1_100n, hasSkipped: false });
  expect(unread()).toEqual([]);
});

test.each([
  [50, 3],
  [10, 1],
  [10, 20],
])('with ranges capped at %i and %i blocks a poll, it stays near and claims only what it read', async (span, pace) => {
  const { node, scanner, scan, unread } = setUp({ span });
  await scan(8, pace);
  for (let poll = 0; poll < 100; poll++) {
    await scan(1, pace);
    if (scanner.coverage) expect(unread()).toEqual([]);
  }
  await scan(12);
  expect(scanner.coverage?.to).toBe(BigInt(node.head));
});

test('it catches up after an outage, and skips ahead after a long one', async () => {
  const { node, scanner, scan, unread } = setUp();
  await scan(2);
  node.isDown = true;
  await expect(scan(1, 200)).rejects.toThrow('down');
  node.isDown = false;
  await scan(2);
  expect(scanner.coverage).toMatchObject({ from: 900n, to: 1_200n, hasSkipped: false });
  node.head = 50_000;
  await scan(3);
  expect(scanner.coverage).toMatchObject({ to: 50_000n, hasSkipped: true });
  expect(unread()).toEqual([]);
});

test('a replaced block rewinds it, and a node that lags for one poll does not', async () => {
  const { node, scanner, scan } = setUp();
  await scan(2);
  node.head = 999;
  expect(await scanner.scan([NAMED], 0)).toEqual({ logs: [] });
  node.head = 1_001;
  expect((await scanner.scan([NAMED], 0)).rewoundTo).toBeUndefined();
  node.forkedAt = 998;
  expect(await scanner.scan([NAMED], 0)).toEqual({ logs: [], rewoundTo: 937n });
  expect(scanner.coverage?.to).toBe(936n);
});

test('it learns that an endpoint gives logs only for named contracts', async () => {
  const { scanner, scan } = setUp({ needsAddress: true });
  for (let poll = 0; poll < 6 && !scanner.needsAddresses; poll++) await scan(1, 0, [NAMED, { topics: [null] }]);
  await scan(1);
  expect(scanner.needsAddresses).toBe(true);
  expect(scanner.coverage?.to).toBe(1_000n);
});
