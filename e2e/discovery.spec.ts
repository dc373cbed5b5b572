import type { Page } from '@playwright/test';
import type { Address } from 'viem';
import { addressBook } from '../src/chain/address-book.ts';
import { DISCOVERY_CONTRACTS } from '../test/discovery-contracts.ts';
import { at, OTHER } from './support/chain.ts';
import { expect, test } from './support/fixtures.ts';

const V2_FACTORY = addressBook(1).uniswapV2Factory!;

const rowsOf = (page: Page, name: string) => page.getByRole('grid', { name }).getByRole('row');

/** Coming back to the tab polls at once, which spares the test a wait. */
const pollNow = (page: Page) => page.evaluate(() => dispatchEvent(new Event('visibilitychange')));

async function showDiscovered(page: Page, url: string): Promise<void> {
  await page.goto(`${url}/#/sandbox`);
  await expect(page.getByRole('textbox', { name: 'Contract address' })).toBeFocused();
  await page.keyboard.press('Escape');
  await page.keyboard.press('3');
  await expect(page.locator('.xterm-rows')).toContainText('Covers blocks');
}

test('a pool created while the app is open turns up in Discovered, and opens', async ({ app, page, chain, server }) => {
  await showDiscovered(page, server.url);
  const moon = await chain.deploy('Moon', DISCOVERY_CONTRACTS);
  await chain.send(OTHER, V2_FACTORY, 'createPair(address, address)', moon.address, at.weth);
  const row = rowsOf(page, 'Discovered').filter({ hasText: /MOON\/WETH|WETH\/MOON/ });
  await expect(row).toContainText(/New on Uniswap V2 0\.50 \d+s on open/);

  await app.press('Enter');
  const pair = await chain.read(V2_FACTORY, 'getPair(address, address) returns (address)', moon.address, at.weth);
  await expect(page).toHaveURL(new RegExp(pair as Address, 'i'));
  await expect(app.screen).toContainText('Live #');
  await app.press('h');
  await expect(row).toContainText('ready');
});

test('a pin survives a reload, shows its figure live, and is the same in two tabs', async ({
  app,
  page,
  chain,
  context,
  server,
}) => {
  const other = await context.newPage();
  await other.goto(`${server.url}/#/sandbox`);
  await page.bringToFront();
  await app.open(at.v3Pool);
  await expect(app.screen).toContainText('p pin');
  await app.press('p');
  await expect(rowsOf(other, 'Watch list').last()).toContainText('USDC per WETH');

  await app.press('h');
  await page.reload();
  const row = rowsOf(page, 'Watch list').last();
  await expect(row).toContainText(/[\d,]+\.\d+ USDC per WETH/);
  const before = await row.textContent();
  await chain.sellEther(200n * 10n ** 18n);
  await pollNow(page);
  await expect(row).not.toHaveText(before!);

  await app.press('Escape', ':');
  await page.keyboard.type('Unpin');
  await app.press('Enter');
  await expect(rowsOf(other, 'Watch list')).toHaveCount(0);
});

test('keys are answered while 10,000 pools arrive', async ({ app, page, chain, server }) => {
  await showDiscovered(page, server.url);
  const { address } = await chain.deploy('Announcer', DISCOVERY_CONTRACTS);
  await chain.client.setCode({ address: V2_FACTORY, bytecode: (await chain.client.getCode({ address }))! });
  for (const first of [0n, 2_500n, 5_000n, 7_500n])
    await chain.send(
      OTHER,
      V2_FACTORY,
      'announce(address, address, uint256, uint256)',
      at.usdc,
      at.weth,
      first,
      2_500n,
    );
  await chain.client.mine({ blocks: 3 });

  const pressOnce = async (): Promise<string | null> => {
    await app.press('ArrowDown');
    return app.screen.textContent();
  };
  await pollNow(page);
  await expect.poll(pressOnce, { intervals: [50] }).toContain('of 10,000 watched');
  for (let count = 0; count < 30; count++) await pressOnce();

  await expect(page.getByRole('row', { selected: true })).toHaveAttribute('aria-rowindex', /^\d\d+$/);
});
