import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { parseEther } from 'viem';
import { startAnvil } from '../src/sandbox/anvil.ts';
import { at, chainAt } from './support/chain.ts';
import { expect, test } from './support/fixtures.ts';

type Call = { id: number; method: string; params: [{ to?: string }] };

function recordRpc(page: Page): Call[][] {
  const requests: Call[][] = [];
  page.on('request', (request) => request.url().endsWith('/rpc') && requests.push([request.postDataJSON()].flat()));
  return requests;
}

test('a refresh is one request, with every read in one Multicall3 call', async ({ app, page }) => {
  const requests = recordRpc(page);
  for (const address of [at.v3Pool, at.aavePool]) {
    await app.open(address);
    await expect(app.screen).toContainText(/blocks \d+ to \d+/);
    await page.waitForLoadState('networkidle');
    // A refresh restarts the polling clock, so no poll falls among the requests that are counted.
    await app.press('F5');
    await page.waitForTimeout(1_000);
    requests.length = 0;
    await app.press('F5');
    await expect.poll(() => requests.length).toBeGreaterThan(0);
    await page.waitForTimeout(600);
    expect(requests).toHaveLength(1);
    const multicalls = requests[0]!.filter(
      ({ params }) => params[0]?.to?.toLowerCase() === '0xca11bde05977b3631167028862be2a173976ca11',
    );
    expect(multicalls).toHaveLength(1);
  }
});

test('the first reads begin before the interface has loaded, and the first values need at most 200 kB of script', async ({
  app,
  page,
  server,
}) => {
  let release = () => {};
  const firstRead = new Promise<void>((resolve) => (release = resolve));
  await page.route(/\/assets\/interface-/, (route) => firstRead.then(() => route.continue()));
  await page.route('**/rpc', (route) => route.continue().then(release));
  await page.addInitScript(`if (location.hash) localStorage.clear(); new MutationObserver((_, observer) => {
      if (!document.querySelector('[role=tablist]')) return;
      window.scripts = performance.getEntriesByType('resource').map(({ name }) => name).filter((name) => name.endsWith('.js'));
      observer.disconnect();
    }).observe(document, { childList: true, subtree: true })`);
  for (const address of [at.v3Pool, at.aavePool, at.curvePool, at.gauge, at.vault, at.workbench]) {
    await page.goto('about:blank');
    await app.open(address);
    const scripts = (await page.evaluate('window.scripts')) as string[];
    const sizes = await Promise.all(
      scripts.map(async (url) => gzipSync(await (await fetch(url)).text(), { level: 9 }).length),
    );
    expect(scripts.every((url) => url.startsWith(server.url))).toBe(true);
    expect(sizes.length).toBeGreaterThan(1);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(200_000);
  }
});

test('when the RPC fails the values stay as STALE, writes are blocked, and it recovers', async ({
  app,
  chain,
  page,
}) => {
  await app.open(`${at.v3Pool}?tab=swap&amount=5`);
  const price = await app.field('Price').textContent();
  await page.route('**/rpc', (route) => route.fulfill({ status: 502, body: '<html>Bad gateway</html>' }));
  await expect(app.screen).toContainText(/STALE \d+s/);
  await expect(app.screen).toContainText('answered HTTP 502');
  await expect(app.field('Price')).toContainText(price!.slice(0, 8));
  await app.press('F8');
  await expect(app.review).toHaveCount(0);

  await chain.sellEther(parseEther('50'));
  await page.unroute('**/rpc');
  await expect(app.screen).toContainText('Live #');
  await expect(app.field('Price')).not.toContainText(price!.slice(0, 8));
  await app.press('F8');
  await expect(app.confirm).toBeFocused();
});

test('a view that could not open tries again by itself', async ({ app, page, server }) => {
  await page.route('**/rpc', (route) => route.abort());
  await page.goto(`${server.url}/#/sandbox/${at.vault}`);
  await expect(app.screen).toContainText('could not be reached');
  await page.unroute('**/rpc');
  await expect(app.screen).toContainText('Share price');
});

test('a slow Sourcify does not block the view, which improves when it answers', async ({ app, page }) => {
  let answer = () => {};
  const late = new Promise<void>((resolve) => (answer = resolve));
  await page.route('**/sourcify/**', (route) => late.then(() => route.continue()));
  await app.open(at.vault);
  await expect(app.screen).toContainText('Vault · Unverified');
  await expect(app.field('Share price')).toContainText('USDC per');
  answer();
  await expect(app.screen).toContainText('Vault · Generated');
});

test('a view is cached, and a damaged one is made again', async ({ app, page }) => {
  const onViews = (action: string) =>
    page.evaluate(`new Promise((done) => { indexedDB.open('sanctum').onsuccess = ({ target }) => {
      const views = target.result.transaction('views', 'readwrite').objectStore('views');
      ${action}.onsuccess = (event) => { target.result.close(); done(event.target.result) };
    } })`);
  await app.open(at.workbench);
  await expect.poll(() => page.evaluate(`localStorage.getItem('sanctum:settings')`)).not.toBeNull();
  await expect.poll(() => onViews('views.count()')).toBe(1);

  await page.route('**/sourcify/**', (route) => route.fulfill({ status: 500, json: { customCode: 'internal_error' } }));
  await page.reload();
  await expect(app.screen).toContainText('Contract · Generated');
  await expect(app.field('Item count')).toContainText('3');

  await page.unroute('**/sourcify/**');
  await onViews(
    `views.put({ contract: {}, schema: { version: 1, display_fields: 7 }, savedAt: 1 }, '31337:${at.workbench.toLowerCase()}')`,
  );
  await page.reload();
  await expect(app.field('Item count')).toContainText('3');
});

test('an endpoint that caps batches and log ranges, and cannot simulate, still does everything', async ({
  app,
  chain,
  page,
  server,
}) => {
  await page.route('**/rpc', async (route) => {
    const body = route.request().postDataJSON();
    if (Array.isArray(body) && body.length > 3)
      return route.fulfill({
        status: 500,
        json: { id: null, error: { code: 31, message: 'Batch of more than 3 requests' } },
      });
    const latest = await chain.client.getBlockNumber({ cacheTime: 0 });
    const replies = await Promise.all(
      [body].flat().map(async (call) => {
        const { fromBlock, toBlock } = call.params[0] ?? {};
        if (call.method === 'eth_simulateV1')
          return { id: call.id, error: { code: -32601, message: 'method not allowed' } };
        if (fromBlock && Number(toBlock === 'latest' ? latest : toBlock) - Number(fromBlock) > 9)
          return { id: call.id, error: { code: -32602, message: 'range' } };
        return (
          await fetch(server.rpc, {
            method: 'POST',
            headers: { 'content-type': 'application/json' },
            body: JSON.stringify(call),
          })
        ).json();
      }),
    );
    await route.fulfill({ json: Array.isArray(body) ? replies : replies[0] });
  });
  await chain.client.mine({ blocks: 30 });
  await chain.sellEther(parseEther('3'));
  const paid = await chain.balance(at.usdc);
  await app.open(at.v3Pool);
  await expect(page.getByRole('grid', { name: 'Recent swaps' })).toContainText('Sell 3.00 WETH');
  await app.press('2');
  await app.type('Amount', '10');
  await app.press('F8');
  await expect(app.field('Leaves')).toContainText('−10 USDC');
  await app.sign();
  expect(await chain.balance(at.usdc)).toBe(paid - 10_000_000n);
});

test("a chain of the user's own, with no Multicall3, follows blocks over a WebSocket", async ({
  app,
  page,
  server,
}) => {
  const node = await startAnvil({ chainId: 777 });
  try {
    // The node takes no requests from web pages, so the test passes them on.
    await page.route('http://127.0.0.1:9/**', async (route) => {
      const response = await fetch(node.url, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: route.request().postData(),
      });
      await route.fulfill({ json: await response.json(), headers: { 'access-control-allow-origin': '*' } });
    });
    await page.route(/sourcify\.dev/, (route) => route.fulfill({ status: 404, json: { match: null } }));
    const own = chainAt(node.url).client;
    const address = '0x00000000000000000000000000000000000C0FFE';
    await own.setCode({ address, bytecode: (await chainAt(server.rpc).client.getCode({ address: at.weth }))! });

    await page.goto(server.url);
    await page.getByRole('button', { name: 'Chain: Sandbox' }).click();
    await app.input('RPC endpoint').fill('http://127.0.0.1:9/secret-key-0123456789');
    await app.input('Name').fill('Mine');
    await app.press('Enter');
    await expect(page.getByRole('radio', { name: 'Mine' })).toBeChecked();
    await page.getByRole('button', { name: 'Settings' }).click();
    await app.input('WebSocket endpoint for Mine').fill(node.url.replace('http', 'ws'));
    await app.press('Enter');
    await expect(app.dialog('Settings')).toBeHidden();

    const subscribed = page.waitForEvent('websocket').then((socket) => socket.waitForEvent('framereceived'));
    await page.goto(`${server.url}/#/777/${address.toLowerCase()}`);
    await expect(app.screen).toContainText('Live #0');
    // The sandbox wallet is no account here.
    await expect(page.getByRole('button', { name: 'Connect a wallet' })).toBeAttached();
    await subscribed;
    await own.setBalance({ address, value: 4_321n });
    await own.mine({ blocks: 1 });
    // Once subscribed it polls only every 30 s, which is longer than this waits.
    await expect(app.field('Total supply')).toContainText('4,321');
  } finally {
    await node.stop();
  }
});

test('an address with no code offers the chains where it has some', async ({ app, page, server }) => {
  const ids: Record<string, number> = { 'mainnet.base.org': 8453, 'arb1.arbitrum.io': 42161, 'forno.celo.org': 42220 };
  await page.route(
    (url) => url.hostname in ids,
    (route) => {
      const id = ids[new URL(route.request().url()).hostname]!;
      const body = route.request().postDataJSON();
      const results: Record<string, unknown> = {
        eth_chainId: `0x${id.toString(16)}`,
        eth_getCode: id === 42161 ? '0x60' : '0x',
        eth_call: '0x',
        eth_getStorageAt: `0x${'0'.repeat(64)}`,
        eth_getBlockByNumber: { number: '0x1', timestamp: '0x1' },
      };
      const replies = [body].flat().map((call: Call) => ({ id: call.id, result: results[call.method] }));
      return route.fulfill({
        json: Array.isArray(body) ? replies : replies[0],
        headers: { 'access-control-allow-origin': '*' },
      });
    },
  );
  await page.goto(`${server.url}/#/base/${at.vault}`);
  await expect(app.screen).toContainText('No contract here');
  await expect(page.getByRole('button', { name: 'Open on Arbitrum' })).toBeFocused();
  await expect(app.screen).toContainText('Could not check Ethereum, Sepolia');
});

test("Etherscan is asked with the user's key when Sourcify has nothing, and the key goes nowhere else", async ({
  app,
  page,
  server,
}) => {
  const KEY = 'MYETHERSCANKEY0123456789';
  const headers = { 'access-control-allow-origin': '*' };
  const keyed: string[] = [];
  page.on(
    'request',
    (request) => `${request.url()}${request.postData()}`.includes(KEY) && keyed.push(new URL(request.url()).host),
  );
  // The sandbox's node stands in for Base's.
  await page.route('https://mainnet.base.org/**', async (route) => {
    const response = await fetch(server.rpc, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: route.request().postData(),
    });
    await route.fulfill({
      headers,
      contentType: 'application/json',
      body: (await response.text()).replaceAll('"0x7a69"', '"0x2105"'),
    });
  });
  await page.route(/sourcify\.dev/, (route) => route.fulfill({ headers, status: 404, json: { match: null } }));
  const ABI = JSON.stringify([
    { type: 'function', name: 'itemCount', inputs: [], outputs: [{ type: 'uint256' }], stateMutability: 'view' },
  ]);
  await page.route(/api\.etherscan\.io/, (route) =>
    route.fulfill({ headers, json: { status: '1', message: 'OK', result: [{ ABI, ContractName: 'Bench' }] } }),
  );

  await page.goto(`${server.url}/#/base`);
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('Etherscan API key').fill(KEY);
  await expect(app.screen).toContainText('•'.repeat(KEY.length));
  await app.press('Enter');
  await app.type('Contract address', at.workbench);
  await app.press('Enter');
  await expect(app.field('Item count')).toContainText('3');
  await app.press('4');
  await expect(app.screen).toContainText('verified on Etherscan');
  expect([...new Set(keyed)]).toEqual(['api.etherscan.io']);
  expect(page.url()).not.toContain(KEY);
});
