import { parseEther, parseUnits } from 'viem';
import { at, ME, V3_ROUTER } from './support/chain.ts';
import { driverOf, expect, serve, test } from './support/fixtures.ts';

const usdc = (amount: string) => parseUnits(amount, 6);
const numberIn = (text: string | null) => Number(/[\d,.]+/.exec(text ?? '')![0].replaceAll(',', ''));

test('a link opens the V3 pool, and its price follows the chain', async ({ app, chain, page }) => {
  const priceOnChain = async () => {
    const root = (await chain.read(at.v3Pool, 'slot0() returns (uint160)')) as bigint;
    return 1e12 / (Number(root) / 2 ** 96) ** 2;
  };
  const shown = async () => numberIn(await app.field('Price').textContent());
  await app.open(at.v3Pool);
  await expect(page.getByRole('heading', { name: 'USDC/WETH 0.05%' })).toBeAttached();
  const before = await priceOnChain();
  expect(await shown()).toBeCloseTo(before, 2);

  await chain.sellEther(parseEther('100'));
  const after = await priceOnChain();
  expect(after).toBeLessThan(before - 1);
  await expect.poll(shown).toBeCloseTo(after, 2);
  await expect(app.screen).toContainText(
    `${after.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 })} USDC per WETH`,
  );
  await expect(page.getByRole('grid', { name: 'Recent swaps' })).toContainText('Sell 100.00 WETH');
});

test('the background trader moves the price and has left a chart', async ({ page }) => {
  const { url, stop } = await serve('--no-open');
  try {
    const app = driverOf(page, url);
    await app.open(at.v3Pool);
    await expect(page.getByRole('img', { name: /Price chart: \d\d samples/ })).toBeAttached();
    const first = numberIn(await app.field('Price').textContent());
    await expect.poll(async () => numberIn(await app.field('Price').textContent())).not.toBe(first);
  } finally {
    await stop();
  }
});

test('a swap with its approval takes five steps', async ({ app, chain }) => {
  const [paid, held] = await Promise.all([chain.balance(at.usdc), chain.balance(at.weth)]);
  expect(await chain.allowance(at.usdc, V3_ROUTER)).toBe(0n);

  await app.open(at.v3Pool); // 1
  await app.press('2'); // 2
  await app.type('Amount', '1500'); // 3
  await expect(app.field('You receive')).toContainText(/0\.49\d+ WETH|0\.50\d+ WETH/);
  await app.press('F8'); // 4
  await expect(app.field('Leaves')).toContainText('−1,500 USDC');
  await expect(app.field('Step 1')).toContainText('Approve 1,500 USDC');
  await expect(app.field('Allowance after')).toContainText('0 USDC');
  await expect(app.field('Fee').last()).toBeAttached();
  const promised = parseEther(/\+([\d.]+) WETH/.exec((await app.field('Enters').textContent())!)![1]!);
  await expect(app.review.getByRole('group', { name: 'amountOutMinimum' })).toContainText(
    `(${(promised * 9950n) / 10000n})`,
  );
  await app.sign(); // 5

  expect(await chain.balance(at.usdc)).toBe(paid - usdc('1500'));
  expect(await chain.balance(at.weth)).toBe(held + promised);
  expect(await chain.allowance(at.usdc, V3_ROUTER)).toBe(0n);
  await expect(app.field('Balance')).toContainText('48,500.00 USDC');
  await expect(app.input('Amount')).toHaveValue('');
});

test('a V2 pair swaps the other way round through its router', async ({ app, chain }) => {
  const [dollars, ether] = await Promise.all([chain.balance(at.usdc), chain.balance(at.weth)]);
  await app.open(at.v2Pair);
  await app.press('2');
  await app.type('Amount', '2');
  await app.press('ArrowUp', 'ArrowRight', 'F8');
  await app.sign();
  expect(await chain.balance(at.weth)).toBe(ether - parseEther('2'));
  expect(await chain.balance(at.usdc)).toBeGreaterThan(dollars + usdc('5900'));
});

test('supplies to Aave, borrows, and repays it all', async ({ app, chain, page }) => {
  const reserve = async (asset: string) =>
    (await chain.read(
      at.aavePool,
      `getReserveData(address) returns (${'uint256,'.repeat(8)}address,address,address)`,
      asset,
    )) as `0x${string}`[];
  const [aDai, usdcDebt] = [(await reserve(at.dai))[8]!, (await reserve(at.usdc))[10]!];
  const [dai, dollars] = await Promise.all([chain.balance(at.dai), chain.balance(at.usdc)]);
  await app.open(at.aavePool);
  await expect(page.getByRole('row', { name: /^USDC/ })).toContainText(/USDC \d\.\d\d% \d\.\d\d% \d\d\.\d\d%/);

  await app.press('2');
  await app.type('Amount', '5000');
  await app.press('ArrowUp', 'd', 'F8');
  await expect(app.field('Leaves')).toContainText('−5,000 DAI');
  await app.sign();
  expect(await chain.balance(at.dai)).toBe(dai - parseEther('5000'));
  expect(Number(await chain.balance(aDai)) / 1e18).toBeCloseTo(5000, 2);

  await app.press('Escape', '4');
  await app.type('Amount', '3000');
  await app.press('ArrowUp', 'u', 'F8');
  await expect(app.field('Debt rises')).toContainText('+3,000 USDC');
  await expect(app.review.getByRole('group', { name: 'Health factor' })).toContainText(/no debt → \d\.\d\d/);
  await app.sign();
  expect(await chain.balance(at.usdc)).toBe(dollars + usdc('3000'));
  expect(await chain.balance(usdcDebt)).toBeGreaterThanOrEqual(usdc('3000'));

  await app.press('Escape', '5');
  await expect(app.input('Amount')).toBeFocused();
  await app.press('ArrowUp', 'u');
  await expect(app.field('Can repay')).toContainText('3,000.30 USDC');
  await app.press('Tab', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Enter', 'F8');
  await expect(app.confirm).toBeFocused();
  // Interest goes on between the review and the block.
  await chain.client.increaseTime({ seconds: 600 });
  await app.sign();
  expect(await chain.balance(usdcDebt)).toBe(0n);
  expect(await chain.allowance(at.usdc, at.aavePool)).toBeLessThan(usdc('0.31'));
});

test('deposits to the vault and withdraws from it', async ({ app, chain }) => {
  const [dollars, shares] = await Promise.all([chain.balance(at.usdc), chain.balance(at.vault)]);
  const minted = (await chain.read(at.vault, 'previewDeposit(uint256) returns (uint256)', usdc('1234.56'))) as bigint;
  await app.open(at.vault);
  await expect(app.field('Share price')).toContainText(/1\.0\d+ USDC per/);
  await expect(app.field('TVL')).toContainText(/\$\d\.\d\dM/);
  await app.press('2');
  await app.type('Amount', '1,234.56');
  await expect(app.screen).toContainText('= 1,234,560,000 base units');
  await app.press('F8');
  await app.sign();
  expect(await chain.balance(at.usdc)).toBe(dollars - usdc('1234.56'));
  expect(await chain.balance(at.vault)).toBe(shares + minted);

  await app.press('Escape', '3');
  await app.type('Amount', '1000');
  await app.press('Enter');
  await app.sign();
  expect(await chain.balance(at.usdc)).toBe(dollars - usdc('234.56'));
});

test('USDT is reset before it is approved, and a minimum comes from the simulation', async ({ app, chain }) => {
  await chain.send(ME, at.usdt, 'approve(address, uint256)', at.curvePool, 5n);
  const [tether, dai] = await Promise.all([chain.balance(at.usdt), chain.balance(at.dai)]);
  const index = 2;
  expect(await chain.read(at.curvePool, 'coins(int128) returns (address)', BigInt(index))).toBe(at.usdt);
  await app.open(`${at.curvePool}?tab=swap&[0]=USDT&[1]=DAI&[2]=100`);
  await expect(app.input('Amount')).toHaveValue('100');
  await app.press('F8');
  await expect(app.field('Step 1')).toContainText('Reset the USDT allowance');
  await expect(app.field('Step 2')).toContainText('Approve 100 USDT');
  await expect(app.review.getByRole('group', { name: 'At least' })).toContainText(/99\.\d+ DAI, with 0\.5% slippage/);
  await app.sign();
  expect(await chain.balance(at.usdt)).toBe(tether - usdc('100'));
  expect(await chain.balance(at.dai)).toBeGreaterThan(dai + parseEther('99'));
});

test('ether is wrapped from the native balance', async ({ app, chain, page }) => {
  const held = await chain.balance(at.weth);
  await app.open(`${at.weth}?tab=wrap`);
  await app.type('Amount', '1.5');
  await app.press('F8');
  await expect(page.getByRole('group', { name: 'Wallet changes' })).toContainText(/Leaves−1\.5 ETH.*Enters\+1\.5 WETH/);
  await app.sign();
  expect(await chain.balance(at.weth)).toBe(held + parseEther('1.5'));
});

test('by mouse: from the home screen to a deposit', async ({ app, chain, page, server }) => {
  const dollars = await chain.balance(at.usdc);
  await page.goto(server.url);
  await page.getByRole('row', { name: /^USDC Vault/ }).click();
  await page.getByRole('tab', { name: 'Deposit' }).click();
  await page.getByRole('button', { name: '25%' }).click();
  await expect(app.input('Amount')).toHaveValue('12500');
  await page.getByRole('button', { name: 'Review', exact: true }).click();
  await app.confirm.click();
  await app.review.getByRole('button', { name: 'Done' }).click();
  expect(await chain.balance(at.usdc)).toBe((dollars * 3n) / 4n);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('swaps by touch', async ({ app, chain, page }) => {
    const paid = await chain.balance(at.usdc);
    await app.open(at.v3Pool);
    await expect(app.screen).toContainText(/[\d,.]+ USDC per WETH/);
    expect(
      await page.evaluate(() => document.querySelector('.xterm-screen')!.getBoundingClientRect().right),
    ).toBeLessThanOrEqual(390);
    await page.getByRole('tab', { name: 'Swap' }).tap();
    await app.input('Amount').tap();
    await app.type('Amount', '250');
    await page.getByRole('button', { name: 'Review', exact: true }).tap();
    await expect(app.screen).toContainText('−250 USDC');
    await app.confirm.tap();
    await app.review.getByRole('button', { name: 'Done' }).tap();
    expect(await chain.balance(at.usdc)).toBe(paid - usdc('250'));
  });

  test('scrolls by dragging', async ({ app, page }) => {
    await page.setViewportSize({ width: 390, height: 600 });
    await app.open(at.v3Pool);
    await page.getByRole('button', { name: 'Show or hide the other values' }).tap();
    await expect(app.screen).not.toContainText('USDC per WETH');
    const input = await page.context().newCDPSession(page);
    for (const _swipe of [1, 2]) {
      await input.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 200, y: 200 }] });
      for (const y of [300, 400, 540])
        await input.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: 200, y }] });
      await input.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    await expect(app.screen).toContainText('USDC per WETH');
  });
});
