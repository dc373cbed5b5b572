import { parseUnits } from 'viem';
import { at, OTHER } from './support/chain.ts';
import { expect, test } from './support/fixtures.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('the home screen takes an address, and names what is wrong with a bad one', async ({ app, page, server }) => {
  await page.goto(server.url);
  await app.type('Contract address', at.v3Pool.replace('88e6A', '88e6a'));
  await app.press('Enter');
  await expect(page.getByRole('alert')).toContainText(/checksum/i);
  await app.input('Contract address').fill(` ${at.v3Pool.toLowerCase()} `);
  await app.press('Enter');
  await expect(app.screen).toContainText('USDC per WETH');
});

test('a chain may be named by id, and a contract by ENS name', async ({ app, page, server }) => {
  await page.goto(`${server.url}/#/31337/pool.sandbox.eth`);
  await expect(app.screen).toContainText('USDC per WETH');
  await page.goto(`${server.url}/#/sandbox/nobody.sandbox.eth`);
  await expect(app.screen).toContainText('nobody.sandbox.eth has no address');
  await page.goto(`${server.url}/#/atlantis/${at.v3Pool}`);
  await expect(app.screen).toContainText('no chain "atlantis"');
});

test('Back retraces tabs, and Backspace leaves the view', async ({ app, page, server }) => {
  await page.goto(server.url);
  await page.getByRole('row', { name: /^Aave/ }).click();
  await expect(app.screen).toContainText('Reserves');
  await app.press('8');
  await expect(app.screen).toContainText('verified on Sourcify');
  await page.goBack();
  await expect(page.getByRole('tab', { name: 'Overview' })).toHaveAttribute('aria-selected', 'true');
  await page.goForward();
  await expect(app.screen).toContainText('verified on Sourcify');
  await app.press('Backspace');
  await expect(app.input('Contract address')).toBeFocused();
});

test('a copied link carries the tab and the form, under the public address', async ({ app, page }) => {
  await app.open(at.v3Pool);
  await app.press(',');
  await app.input('Public address for copied links').fill('https://example.org/sanctum/');
  await app.press('Enter');
  await expect(app.dialog('Settings')).toBeHidden();
  await app.press('2');
  await app.type('Amount', '42.5');
  await app.press('Escape', 'y');
  await expect(app.screen).toContainText('Link copied');
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(`https://example.org/sanctum/#/sandbox/${at.v3Pool}?tab=swap&asset_in=${at.usdc}&amount=42.5`);
  await page.goto('about:blank');
  await app.open(link.split('#/sandbox/')[1]!);
  await expect(app.input('Amount')).toHaveValue('42.5');
});

test('a link sets no slippage, starts nothing, and its recipient must be accepted', async ({ app, chain, page }) => {
  const [nonce, theirs] = await Promise.all([chain.nonce(), chain.balance(at.weth, OTHER)]);
  await app.open(
    `${at.v3Pool}?tab=swap&amount=100&slippage=19&to=${OTHER}&rpc=http://127.0.0.1:1&account=${OTHER}&confirm=1`,
  );
  await expect(app.input('Slippage')).toHaveValue('0.5');
  await expect(app.input('Recipient')).toHaveValue(OTHER);
  await expect(app.review).toHaveCount(0);
  await app.press('F8');
  const caution = page.getByRole('checkbox', { name: `Recipient came from a link: ${OTHER}` });
  await expect(caution).toBeFocused();
  await app.press('Tab', 'Enter');
  await expect(app.confirm).toBeDisabled();
  expect(await chain.nonce()).toBe(nonce);
  await app.press('Shift+Tab', 'Space', 'Tab');
  await app.sign();
  expect(await chain.balance(at.weth, OTHER)).toBeGreaterThan(theirs);
});

test("a link's ABI is marked, is not kept, and never outranks a verified one", async ({ app, page }) => {
  const abi = encodeURIComponent(
    'function freeMoney() view returns (uint256)\nfunction totalAssets() view returns (uint256)',
  );
  await app.open(`${at.vault}?abi=${abi}`);
  await expect(app.screen).toContainText('Share price');
  await expect(app.screen).not.toContainText('Free money');

  await app.open(`${at.unverifiedVault}?abi=${abi}`);
  await expect(app.screen).toContainText('ABI from link');
  await expect(app.screen).toContainText('Free money');
  await page.goto('about:blank');
  await app.open(at.unverifiedVault);
  await expect(app.screen).toContainText('Share price');
});

test('a pasted address opens, and a selected value is copied', async ({ app, chain, page }) => {
  await app.open(at.vault);
  await page.evaluate((address) => navigator.clipboard.writeText(address), at.usdc);
  await app.press('Control+V');
  await expect(page.getByRole('heading', { name: 'USDC', exact: true })).toBeAttached();
  expect(await chain.balance(at.usdc)).toBe(parseUnits('50000', 6));
  await app.field('Balance').focus();
  await app.press('Control+C');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('50,000.00');
});

test('the built files work from a sub-path of a plain server, and then start on a live chain', async ({
  app,
  page,
}) => {
  await page.route('http://127.0.0.1:8099/tools/sanctum/**', (route) =>
    route.fulfill({
      path: `dist/app/${new URL(route.request().url()).pathname.replace('/tools/sanctum/', '') || 'index.html'}`,
    }),
  );
  await page.goto('http://127.0.0.1:8099/tools/sanctum/');
  await expect(app.screen).toContainText('Try one on Base');
  await expect(page.getByRole('radio', { name: 'Sandbox' })).toHaveCount(0);
});
