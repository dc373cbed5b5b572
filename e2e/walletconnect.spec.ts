import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';
import type { Page } from '@playwright/test';
import jsQR from 'jsqr';
import { PNG } from 'pngjs';
import { at, ME, OTHER } from './support/chain.ts';
import { test as base, type driverOf, expect } from './support/fixtures.ts';
import { PROJECT_ID, type Relay, type RemoteWallet, routeToRelay, startRelay, startWallet } from './support/relay.ts';

type App = ReturnType<typeof driverOf>;

const RPC_KEY = 'secret-rpc-key';

/** Every test fails if the page, or the wallet in this process, tries to reach anything but loopback. */
const test = base.extend<{ relay: Relay; wallet: RemoteWallet }>({
  relay: [
    async ({ page }, use) => {
      const relay = await startRelay();
      const strays = await routeToRelay(page, relay);
      const watch = (message: unknown): unknown =>
        (message as { socket: Socket }).socket.on('lookup', (_error, _address, _family, host) => strays.push(host));
      const watchFetch = (message: unknown): unknown =>
        strays.push((message as { request: { origin: string } }).request.origin);
      subscribe('net.client.socket', watch);
      subscribe('undici:request:create', watchFetch);
      await use(relay);
      unsubscribe('net.client.socket', watch);
      unsubscribe('undici:request:create', watchFetch);
      relay.stop();
      expect(strays.filter((place) => !/^(http:\/\/)?(127\.0\.0\.1|localhost)(:\d+)?$/.test(place))).toEqual([]);
    },
    { auto: true },
  ],
  wallet: async ({ relay, server }, use) => {
    const wallet = await startWallet(relay, server.rpc);
    await use(wallet);
    await wallet.stop();
  },
});

async function start(page: Page, app: App, walletConnectId = PROJECT_ID): Promise<void> {
  const chains = [{ id: 777, slug: '777', name: 'Private', native: 'ETH', rpc: `http://127.0.0.1/${RPC_KEY}` }];
  await page.addInitScript((settings) => {
    if (window === top && !localStorage.getItem('sanctum:settings')) localStorage.setItem('sanctum:settings', settings);
  }, JSON.stringify({ walletConnectId, chains }));
  await app.open(at.v3Pool);
}

async function choose(app: App): Promise<void> {
  await app.press('w');
  await app.dialog('Account').getByRole('button', { name: 'WalletConnect' }).click();
}

/** Reads the link as a phone would, from the pixels. */
async function scan(page: Page, app: App): Promise<string> {
  await expect(app.screen).toContainText('scan with your wallet');
  const { data, width, height } = PNG.sync.read(await page.screenshot());
  const link = jsQR(new Uint8ClampedArray(data), width, height, { inversionAttempts: 'dontInvert' })?.data;
  expect(link).toMatch(/^wc:[0-9a-f]{64}@2\?/);
  return link!;
}

async function reviewSwap(app: App): Promise<void> {
  await app.press('2');
  await app.type('Amount', '1500');
  await app.press('F8');
  await expect(app.confirm).toBeFocused();
}

test('pairs by QR code, survives a reload, swaps, and follows the wallet', async ({ app, chain, page, wallet }) => {
  const [paid, held] = await Promise.all([chain.balance(at.usdc), chain.balance(at.weth)]);
  await start(page, app);
  await choose(app);
  const topic = await wallet.pair(await scan(page, app), [OTHER, ME]);
  await expect(app.screen).not.toContainText('scan with your wallet');
  await expect(app.screen).toContainText(OTHER.slice(0, 6));
  const event = { name: 'accountsChanged', data: [`eip155:31337:${ME}`] };
  await wallet.client.emit({ topic, chainId: 'eip155:31337', event });
  await expect(app.screen).not.toContainText(`${OTHER.slice(0, 6)}…`);

  await page.reload();
  await expect(app.screen).toContainText('Live #');
  await reviewSwap(app);
  wallet.rejects = true;
  await app.press('Enter');
  await expect(app.review.getByRole('alert')).toContainText('Rejected in the wallet.');
  expect(await chain.balance(at.usdc)).toBe(paid);

  wallet.rejects = false;
  await app.press('Escape', 'F8');
  await app.sign();
  expect(await chain.balance(at.usdc)).toBe(paid - 1_500_000_000n);
  expect(await chain.balance(at.weth)).toBeGreaterThan(held + 49n * 10n ** 16n);
  const asked = {
    chainId: 'eip155:31337',
    request: { method: 'eth_sendTransaction', params: [{ from: ME, chainId: '0x7a69' }] },
  };
  expect(wallet.requests).toMatchObject([asked, asked, asked]);
  expect(JSON.stringify(wallet.proposals)).toContain('eip155:777');
  expect(JSON.stringify([wallet.proposals, wallet.requests])).not.toContain(RPC_KEY);

  await app.press('Escape', 'w');
  await expect(app.dialog('Account')).toContainText('Connected wallet');
  await wallet.client.disconnect({ topic, reason: { code: 6000, message: 'User disconnected.' } });
  await expect(app.dialog('Account')).toContainText('Sandbox wallet, with play money');
});

test('a chain that the wallet did not approve gets no request', async ({ app, page, wallet }) => {
  await page.setViewportSize({ width: 1280, height: 640 });
  await start(page, app);
  await choose(app);
  await wallet.pair(await scan(page, app), [ME], 8453);
  await expect(app.screen).not.toContainText('scan with your wallet');
  await reviewSwap(app);
  await app.press('Enter');
  await expect(app.review.getByRole('alert')).toContainText('The wallet did not approve Sandbox.');
  expect(wallet.requests).toEqual([]);

  await app.press('Escape', 'Escape', 'w');
  await app.dialog('Account').getByRole('button', { name: 'Sandbox wallet' }).click();
  await expect.poll(() => wallet.client.session.length).toBe(0);
});

test('a phone gets the link, and closing abandons it', async ({ app, context, page, wallet }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.setViewportSize({ width: 390, height: 780 });
  await start(page, app);
  await choose(app);
  const pairing = app.dialog('WalletConnect');
  await expect(pairing).toContainText('too small for the QR code');
  await expect(pairing.getByRole('button', { name: 'Open in wallet' })).toBeAttached();
  await pairing.getByRole('button', { name: 'Copy link' }).click();
  await expect(app.screen).toContainText('Pairing link copied.');
  await app.press('Escape', 'w');

  const ended = new Promise((resolve) => wallet.client.once('session_delete', resolve));
  await wallet.pair(await page.evaluate(() => navigator.clipboard.readText()), [OTHER]);
  await ended;
  await expect(app.dialog('Account')).toContainText('Sandbox wallet, with play money');
});

test('a wrong project id is named, and so is a relay that does not answer', async ({ app, page, relay }) => {
  await page.clock.install();
  await start(page, app, 'wrong');
  await choose(app);
  const problem = app.dialog('Account').getByRole('alert');
  await expect(problem).toContainText('refused the connection (Project not found). Check the project id');

  await app.press('Escape', ',');
  await app.input('WalletConnect project id').fill(PROJECT_ID);
  await app.press('Enter');
  await expect(app.dialog('Settings')).toHaveCount(0);
  relay.isSilent = true;
  await choose(app);
  await expect.poll(() => relay.ignored).toBeGreaterThan(0);
  await page.clock.fastForward(15_000);
  await expect(problem).toContainText('relay could not be reached');
});
