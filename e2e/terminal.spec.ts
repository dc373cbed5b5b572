import { parseEther } from 'viem';
import { at, ME, OTHER } from './support/chain.ts';
import { expect, test } from './support/fixtures.ts';

test('keys move between panes, lock one, open nested modals and climb back', async ({ app, page }) => {
  const pane = (name: string) => page.getByRole('region', { name, exact: true });
  await app.open(at.aavePool);
  await expect(pane('Market')).toBeFocused();
  await app.press('ArrowRight');
  await expect(pane('Yours')).toBeFocused();
  await app.press('ArrowDown', 'Enter');
  await expect(page.getByRole('grid', { name: 'Reserves' })).toBeFocused();
  await expect(app.screen).toContainText('╔ Reserves');

  await app.press('ArrowDown', 'Enter');
  await expect(app.dialog('USDC')).toBeAttached();
  await app.press('Shift+Tab', 'Enter');
  await expect(app.dialog('Borrowed')).toContainText('totalSupply()');
  await app.press('Backspace');
  await expect(app.dialog('USDC').getByRole('group', { name: 'Borrowed' })).toBeFocused();
  await app.press('Tab', 'Enter');
  await expect(page.getByRole('tab', { name: 'Supply' })).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('radio', { name: 'USDC' })).toBeChecked();

  // In a field digits are typed. Outside it they switch tabs.
  await app.type('Amount', '12');
  await app.press('Backspace');
  await expect(app.input('Amount')).toHaveValue('1');
  await app.press('Escape', '1');
  await expect(pane('Market')).toBeFocused();
});

test('a table sorts, filters, searches and scrolls', async ({ app, page }) => {
  const firstCells = async (name: string) =>
    (await page.getByRole('grid', { name }).locator('[role=gridcell]:first-child').allTextContents()).map((text) =>
      text.trim(),
    );
  await app.open(at.aavePool);
  await app.press('ArrowDown', 's');
  expect(await firstCells('Reserves')).toEqual(['DAI', 'USDC', 'USDT', 'WETH']);
  await app.press('s');
  expect(await firstCells('Reserves')).toEqual(['USDC', 'USDT', 'DAI', 'WETH']);
  await app.press('S', 'f');
  expect(await firstCells('Reserves')).toEqual(['WETH', 'USDC']);
  await app.press('f', '/');
  await app.type('Search Reserves', 'usd');
  expect(await firstCells('Reserves')).toEqual(['USDT', 'USDC']);

  await page.setViewportSize({ width: 1000, height: 400 });
  await app.press('Escape', '7');
  await expect(page.getByRole('grid', { name: 'Functions' })).toBeFocused();
  const before = await firstCells('Functions');
  await page.mouse.move(400, 200);
  await page.mouse.wheel(0, 400);
  await expect.poll(async () => (await firstCells('Functions'))[0]).not.toBe(before[0]);
});

test('the palette runs commands, and help lists the keys', async ({ app, page }) => {
  await app.open(at.v3Pool);
  await app.press('?');
  await expect(app.dialog('Keys')).toContainText('Alt+CNext chain');
  await app.press('Escape', ':');
  await app.type('Command', 'tab contr');
  await app.press('Enter');
  await expect(app.screen).toContainText('confirmed by its address');
  await app.press(':');
  await app.type('Command', at.vault);
  await app.press('Enter');
  await expect(app.screen).toContainText('Share price');
  await page.evaluate('window.isSamePage = true');
  await app.press('F5', 'F3');
  expect(await page.evaluate('window.isSamePage')).toBe(true);
});

test('Alt+C cycles the chains', async ({ app, page, server }) => {
  await page.goto(server.url);
  for (const name of ['Sandbox', 'Base', 'Ethereum', 'Arbitrum', 'Celo', 'Sepolia', 'Sandbox']) {
    await expect(page.getByRole('radio', { name })).toBeChecked();
    await app.press('Alt+c');
  }
});

for (const reducedMotion of ['no-preference', 'reduce'] as const) {
  test(`a changed figure ${reducedMotion === 'reduce' ? 'keeps still under reduced motion' : 'flashes'}`, async ({
    app,
    chain,
    page,
  }) => {
    await page.emulateMedia({ reducedMotion });
    await app.open(at.v3Pool);
    const price = app.screen.locator('span', { hasText: /^[\d,]+\.\d\d$/ }).first();
    const ground = () => price.evaluate((span) => getComputedStyle(span).backgroundColor);
    const [text, resting] = [await price.textContent(), await ground()];
    await chain.sellEther(parseEther('50'));
    await app.press('F5');
    await expect(price).not.toHaveText(text!);
    expect((await ground()) === resting).toBe(reducedMotion === 'reduce');
  });
}

test('text from a contract stays text', async ({ app, chain, page }) => {
  const { address } = await chain.deploy(
    'Hostile',
    `contract Hostile {
      function name() external pure returns (bytes memory) { return hex"1b5b324a1b5d303b6f776e6564071b5b48e280ae6576696c0d0ac29b33316d"; }
      function symbol() external pure returns (string memory) { return "USDC"; }
      function decimals() external pure returns (uint8) { return 6; }
      function totalSupply() external pure returns (uint256) { return 1e6; }
      function balanceOf(address) external pure returns (uint256) { return 1e6; }
      function transfer(address, uint256) external returns (bool) { assembly { sstore(0, 1) } revert("\\x1b[2Jgone"); }
    }`,
  );
  await app.open(address);
  await expect(app.screen).toContainText('�[2J�]0;owned��[H�evil�↵�31m');
  await expect(app.screen).toContainText('1 Overview');
  // A token that only calls itself USDC is never shown as plain USDC.
  await expect(app.field('Balance')).toContainText(`1.00 USDC(${address.slice(0, 6).toLowerCase()}`, {
    ignoreCase: true,
  });
  await app.open(`${address}?tab=send&[0]=${OTHER}&[1]=1`);
  await expect(app.input('Recipient')).toHaveValue(OTHER);
  await app.press('F8');
  await expect(app.screen).toContainText('�[2Jgone');
  expect(await page.title()).not.toContain('owned');
});

test('Activity decodes events in their units', async ({ app, chain, page }) => {
  await app.open(`${at.usdc}?tab=activity`);
  await chain.send(ME, at.usdc, 'transfer(address, uint256)', OTHER, 12_340_000n);
  await expect(page.getByRole('row').nth(1)).toContainText('Transfer value 12.34 USDC · from you · to 0x2361…1E8f');
  await app.press('Enter');
  await expect(app.dialog('Transfer')).toContainText(OTHER);
});

test('on a GPU the terminal draws with WebGL, and clicks still land on what is shown', async ({
  app,
  page,
  server,
}) => {
  // Software GL is passed off as a real card.
  await page.addInitScript(`{
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (type, options) {
      return getContext.call(this, type, { ...options, failIfMajorPerformanceCaveat: false });
    };
    const { getParameter } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === 0x9246 ? 'A graphics card' : getParameter.call(this, name);
    };
  }`);
  await page.goto(`${server.url}/#/sandbox/${at.v3Pool}`);
  const canvas = page.locator('.xterm-screen canvas').last();
  await expect(canvas).toBeAttached();
  await expect(app.screen).toHaveCount(0);
  const [grid, lastRow] = await Promise.all([
    canvas.boundingBox(),
    page.getByRole('button', { name: 'Help' }).boundingBox(),
  ]);
  expect(grid!.width).toBeGreaterThan(1420);
  expect(grid!.x + grid!.width).toBeLessThanOrEqual(1440);
  expect(lastRow!.y + lastRow!.height).toBeCloseTo(grid!.y + grid!.height, 0);
  await page.getByRole('tab', { name: 'Swap' }).click();
  await expect(app.input('Amount')).toBeFocused();
});
