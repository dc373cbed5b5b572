import { expect, test } from 'vitest';
import { createCallReader } from './calls.ts';
import { RpcError } from './rpc.ts';

/** One call, made alone, on a node with no Multicall3 that fails with each of `errors` before it answers. */
async function outcomeAfter(...errors: ConstructorParameters<typeof RpcError>[0][]) {
  const to = `0x${'11'.repeat(20)}` as const;
  const read = createCallReader({
    async request({ method, params }) {
      if (method === 'eth_getBlockByNumber') return { number: '0x5', timestamp: '0x1' } as never;
      if ((params as [{ to: string }])[0].to !== to) return '0x' as never;
      const error = errors.shift();
      if (error) throw new RpcError(error);
      return '0x01' as never;
    },
  });
  return (await read([{ to, data: '0x' }])).outcomes[0];
}

test.each([
  [{ code: -32015, message: 'VM execution error.', data: 'Reverted 0x12345678' }, '0x12345678'],
  [{ code: -32015, message: 'VM execution error', data: 'revert' }, '0x'],
  [{ code: -32000, message: 'write protection' }, '0x'],
  [{ code: -32000, message: 'return data out of bounds' }, '0x'],
  [{ code: -32003, message: 'EVM error: InvalidFEOpcode' }, '0x'],
])('%j is the failure of one call', async (error, data) => {
  expect(await outcomeAfter(error)).toEqual({ ok: false, data });
});

test.each(['missing trie node', 'execution aborted (timeout = 5s)'])('"%s" is the failure of the node', (message) =>
  expect(outcomeAfter({ code: -32000, message })).rejects.toThrow(message),
);

test('a node that lacks the block is asked once more, and no more', async () => {
  const behind = { code: -32000, message: 'header not found' };
  expect(await outcomeAfter(behind)).toEqual({ ok: true, data: '0x01' });
  await expect(outcomeAfter(behind, behind)).rejects.toThrow('header not found');
});
