import { expect, onTestFinished, test } from 'vitest';
import { startAnvil } from './anvil.ts';
import { connectNode } from './node.ts';

test('anvil starts with the chain id and arguments given, and is gone once stopped', async () => {
  const anvil = await startAnvil({ chainId: 8453, args: ['--number', '77'] });
  onTestFinished(anvil.stop);
  const node = connectNode(anvil.url);
  expect([await node.getChainId(), await node.getBlockNumber()]).toEqual([8453, 77n]);
  await anvil.stop();
  await expect(node.getChainId()).rejects.toThrow('HTTP request failed');
});

test('a web page can neither read from anvil nor post to it blind', async () => {
  const { url, stop } = await startAnvil();
  onTestFinished(stop);
  const origin = 'https://example.com';
  const preflight = await fetch(url, {
    method: 'OPTIONS',
    headers: { origin, 'access-control-request-method': 'POST' },
  });
  expect(preflight.headers.get('access-control-allow-origin')).toBeNull();

  // Plain text is the one kind of body that a page may send without a preflight.
  await fetch(url, { method: 'POST', headers: { origin }, body: '{"jsonrpc":"2.0","id":1,"method":"evm_mine"}' });
  expect(await connectNode(url).getBlockNumber()).toBe(0n);
});

test('a failure to start quotes anvil', async () => {
  await expect(startAnvil({ args: ['--nonsense'] })).rejects.toThrow(/Anvil did not start.*--nonsense/);
});
