import type { Page } from '@playwright/test';
import { parseEther, parseUnits } from 'viem';
import { at, ME, OTHER, V3_ROUTER } from './support/chain.ts';
import { type driverOf, expect, test } from './support/fixtures.ts';
import { injectWallet } from './support/wallet.ts';

type App = ReturnType<typeof driverOf>;

async function connectAndReview(app: App, page: Page, amount = '100') {
  await app.open(at.v3Pool);
  await app.press('w');
  await expect(page.getByRole('button', { name: 'Test Wallet' })).toBeFocused();
  await app.press('Enter');
  await expect(app.dialog('Account')).toBeHidden();
  await app.press('2');
  await app.type('Amount', amount);
  await app.press('F8');
  await expect(app.confirm).toBeFocused();
}

test('an injected wallet is moved to the right chain, signs, and is remembered', async ({
  app,
  chain,
  page,
  server,
}) => {
  await chain.send(ME, at.usdc, 'transfer(address, uint256)', OTHER, parseUnits('1000', 6));
  const ether = await chain.balance(at.weth, OTHER);
  const wallet = await injectWallet(page, server.rpc, OTHER, 42161);
  await connectAndReview(app, page);
  await app.sign();
  expect(wallet.sent.map(({ to, chainId, walletChain }) => [to, chainId, walletChain])).toEqual([
    [at.usdc, '0x7a69', '31337'],
    [V3_ROUTER, '0x7a69', '31337'],
  ]);
  expect(await chain.balance(at.usdc, OTHER)).toBe(parseUnits('900', 6));
  expect(await chain.balance(at.weth, OTHER)).toBeGreaterThan(ether + parseEther('0.033'));

  await page.reload();
  await expect(page.getByRole('button', { name: `Account: ${OTHER}` })).toBeAttached();
  await app.type('Amount', '50');
  await app.press('F8');
  await app.sign();
  expect(await chain.balance(at.usdc, OTHER)).toBe(parseUnits('850', 6));
});

test('nothing is asked of a wallet that stays on another chain', async ({ app, page, server }) => {
  const wallet = await injectWallet(page, server.rpc, ME);
  await connectAndReview(app, page);
  wallet.chainId = 42161;
  wallet.rejects.add('wallet_switchEthereumChain');
  await app.press('Enter');
  await expect(app.review.getByRole('alert')).toContainText('did not switch chains');
  expect(wallet.sent).toEqual([]);
});

test('a rejection keeps what was typed', async ({ app, chain, page, server }) => {
  const wallet = await injectWallet(page, server.rpc, ME);
  const nonce = await chain.nonce();
  wallet.rejects.add('eth_sendTransaction');
  await connectAndReview(app, page, '123.45');
  await app.press('Enter');
  await expect(app.review.getByRole('alert')).toContainText('Rejected in the wallet');
  await app.press('Enter');
  await expect(app.input('Amount')).toHaveValue('123.45');
  await expect(app.input('Amount')).toBeFocused();
  expect(await chain.nonce()).toBe(nonce);
});

test('a change of account voids the review', async ({ app, page, server }) => {
  const wallet = await injectWallet(page, server.rpc, ME);
  await connectAndReview(app, page);
  wallet.account = OTHER;
  await page.evaluate(`emitWalletEvent('accountsChanged', ['${OTHER}'])`);
  await expect(app.review.getByRole('alert')).toContainText('The account has changed');
  await expect(app.confirm).toHaveCount(0);
});

test('a hash that is never mined ends in an honest status, with the next step held back', async ({
  app,
  page,
  server,
}) => {
  const wallet = await injectWallet(page, server.rpc, ME);
  wallet.swallows = true;
  await page.clock.install();
  await connectAndReview(app, page);
  await app.press('Enter');
  await expect(app.field('Step 1')).toContainText('sent, not yet mined');
  await page.clock.fastForward('03:01');
  await expect(app.review.getByRole('alert')).toContainText('No receipt has come');
  expect(wallet.sent).toHaveLength(1);
});

test('a transaction that reverts once mined keeps what was typed', async ({ app, chain }) => {
  await chain.send(ME, at.weth, 'approve(address, uint256)', V3_ROUTER, parseEther('1'));
  await app.open(`${at.v3Pool}?tab=swap&asset_in=WETH&amount=1`);
  await expect(app.input('Amount')).toHaveValue('1');
  await app.press('F8');
  await expect(app.field('Step 1')).toContainText('Swap 1 WETH for USDC');
  await chain.client.setAutomine(false);
  await app.press('Enter');
  await expect(app.field('Step 1')).toContainText('sent, not yet mined');
  await chain.client.increaseTime({ seconds: 3_600 });
  await chain.client.mine({ blocks: 1 });
  await expect(app.review.getByRole('alert')).toContainText('mined and reverted');
  await app.press('Enter');
  await expect(app.input('Amount')).toHaveValue('1');
});

test('a price that moves past the slippage after the review stops the swap before it is signed', async ({
  app,
  chain,
}) => {
  await app.open(`${at.v3Pool}?tab=swap&asset_in=WETH&amount=1`);
  await expect(app.input('Amount')).toHaveValue('1');
  await app.press('F8');
  await expect(app.confirm).toBeFocused();
  await chain.sellEther(parseEther('1000'));
  const held = await chain.balance(at.weth);
  await app.press('Enter');
  await expect(app.review.getByRole('alert')).toContainText('the price has moved past the slippage limit');
  expect(await chain.balance(at.weth)).toBe(held);
});

test('a plan that would fail says why, and has no Confirm', async ({ app }) => {
  await app.open(`${at.aavePool}?tab=borrow`);
  await app.type('Amount', '900');
  await expect(app.screen).toContainText('That is more than');
  await app.press('F8');
  await expect(app.review.getByRole('alert')).toContainText('the collateral does not cover this borrow');
  await expect(app.confirm).toHaveCount(0);
});

test('a held Enter opens the review and does not confirm it', async ({ app, chain, page }) => {
  const nonce = await chain.nonce();
  await app.open(`${at.vault}?tab=deposit`);
  await app.type('Amount', '5');
  await page.keyboard.down('Enter');
  await expect(app.confirm).toBeFocused();
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await expect(app.confirm).toBeFocused();
  expect(await chain.nonce()).toBe(nonce);
});

test('any address can be watched, and nothing can be sent for it', async ({ app, chain, page }) => {
  await chain.send(ME, at.usdc, 'transfer(address, uint256)', OTHER, parseUnits('777', 6));
  await app.open(at.v3Pool);
  await app.press('w');
  await app.type('Watch an address', OTHER.toLowerCase());
  await app.press('Enter');
  await expect(app.field('USDC in wallet')).toContainText('777.00 USDC');
  await expect(app.screen).toContainText('watching');
  await app.press('2');
  await app.type('Amount', '7');
  await app.press('F8');
  await expect(app.field('Leaves')).toContainText('−7 USDC');
  await expect(app.review).toContainText('only watched');
  await expect(page.getByRole('button', { name: 'Confirm' })).toHaveCount(0);
});
