import { encodeFunctionData, keccak256, parseAbi, parseEther } from 'viem';
import { SANDBOX_UPGRADES } from '../src/chain/sandbox-contracts.ts';
import { at, ME, OTHER } from './support/chain.ts';
import { expect, test } from './support/fixtures.ts';

const form = (signature: string) => `${at.workbench}?form=${encodeURIComponent(signature)}`;
const hashOf = (signature: string, ...args: unknown[]) =>
  keccak256(encodeFunctionData({ abi: parseAbi([`function ${signature}`] as string[]), args }));
const lastCall = 'lastCallHash() returns (bytes32)';

test('upgrading a proxy changes the open view, and voids a reviewed plan', async ({ app, chain }) => {
  await app.open(`${at.upgradeable}?form=increment()`);
  await expect(app.dialog('Increment')).toBeAttached();
  await app.press('F8');
  await expect(app.confirm).toBeFocused();

  await chain.send(ME, at.upgradeable, 'upgradeToAndCall(address, bytes)', SANDBOX_UPGRADES[1], '0x');
  await expect(app.screen).toContainText('The view was made again');
  await expect(app.review.getByRole('alert')).toContainText('the plan is void');
  await expect(app.confirm).toHaveCount(0);
  await app.press('Escape', 'Escape');
  await expect(app.field('Last step')).toBeAttached();
  await app.press('4');
  await expect(app.field('→ EIP-1967')).toContainText(SANDBOX_UPGRADES[1]);
  await expect(app.field('Upgrader')).toContainText(ME);
});

test('an upgrade that the view has not yet seen still stops the signature', async ({ app, chain }) => {
  await app.open(`${at.upgradeable}?form=increment()`);
  await expect(app.dialog('Increment')).toBeAttached();
  await app.press('F8');
  await expect(app.confirm).toBeFocused();
  await chain.send(ME, at.upgradeable, 'upgradeToAndCall(address, bytes)', SANDBOX_UPGRADES[1], '0x');
  await app.press('Enter');
  await expect(app.review.getByRole('alert')).toContainText('the plan is void');
  expect(await chain.read(at.upgradeable, 'count() returns (uint256)')).toBe(0n);
});

test('an unverified vault gets its template, and its approval must be acknowledged', async ({ app, chain, page }) => {
  const held = await chain.balance(at.weth);
  await app.open(at.unverifiedVault);
  await expect(app.screen).toContainText('Vault · Unverified');
  await expect(app.field('Share price')).toContainText('WETH per');
  await app.press('2');
  await app.type('Amount', '0.25');
  await app.press('F8');
  await expect(page.getByRole('checkbox', { name: /is unverified code/ })).toBeFocused();
  await app.press('Enter', 'Tab');
  await app.sign();
  expect(await chain.balance(at.weth)).toBe(held - parseEther('0.25'));
});

test('getters: one that reverts, one that depends on the caller, a list, and a query', async ({ app, page }) => {
  await app.open(at.workbench);
  await expect(app.field('My stake')).toContainText('12');
  await expect(app.field('Items 2')).toContainText('bone');
  await app.field('Always reverts').click();
  await expect(page.getByRole('alert')).toContainText('This getter always reverts');
  await app.press('Escape', ':');
  await app.type('Command', 'multiply');
  await app.press('Enter');
  await app.type('A', '1000000000000000001');
  await app.press('Tab');
  await app.type('B', '3');
  await expect(app.field('Product')).toContainText('3,000,000,000,000,000,003');
});

test('each overload sends its own selector, and a string is sent as typed', async ({ app, chain }) => {
  for (const type of ['uint8', 'uint256']) {
    await app.open(form(`set(${type})`));
    await app.type('Value', '7');
    await app.press('F8');
    await app.sign();
    expect(await chain.read(at.workbench, lastCall)).toBe(hashOf(`set(${type})`, 7n));
  }
  await app.open(form('pay(string)'));
  await app.type('Memo', ' {"a":1.10} ');
  await app.input('Send along').fill('0.001');
  await app.press('F8');
  await expect(app.field('Leaves')).toContainText('−0.001 ETH');
  await app.sign();
  expect(await chain.read(at.workbench, lastCall)).toBe(hashOf('pay(string)', ' {"a":1.10} '));
});

test('a nested tuple is filled field by field, with a list that grows and shrinks and an ENS name', async ({
  app,
  chain,
  page,
}) => {
  const signature = 'setOrder((address,uint128,uint8,(int32,int32),string,uint16[]))';
  await app.open(form(signature));
  await app.input('Order Maker').fill('pool.sandbox.eth');
  await app.input('Order Size').fill('5');
  await app.input('Order Side').fill('1');
  await app.input('Order Origin').fill('-3, 4');
  await expect(app.input('Order Origin X')).toHaveValue('-3');
  for (const [index, tag] of ['10', '20', 'ten'].entries()) {
    await page.getByRole('button', { name: 'Add to Order Tags' }).click();
    await app.input(`Order Tags #${index + 1}`).fill(tag);
  }
  await expect(app.screen).toContainText(`= ${at.v3Pool}`);
  await expect(app.input('Order Tags #3')).toHaveAttribute('aria-invalid', 'true');
  await app.press('F8');
  await expect(page.getByRole('button', { name: 'Review', exact: true })).toBeDisabled();

  await app.input('Order Tags #3').fill('30');
  await page.getByRole('button', { name: 'Remove Order Tags #1' }).click();
  await app.press('F8');
  await app.sign();
  expect(await chain.read(at.workbench, lastCall)).toBe(hashOf(signature, [at.v3Pool, 5n, 1, [-3, 4], '', [20, 30]]));
});

test('lists are pasted as people have them, and unnamed parameters stay apart', async ({ app, chain, page }) => {
  const arrays = 'setArrays(uint16[3],address[],string[])';
  await app.open(form(arrays));
  await app.input('Triple').fill('[1, 2, 3]');
  await app.input('Accounts').fill(`${ME}\r\n${OTHER.toLowerCase()}\r\n`);
  await app.press('F8');
  await app.sign();
  expect(await chain.read(at.workbench, lastCall)).toBe(hashOf(arrays, [1, 2, 3], [ME, OTHER], []));

  await app.open(form('setUnnamed(uint256,address,bool)'));
  await app.type('Argument 1', '3');
  await app.press('Tab');
  await app.type('Argument 2', OTHER);
  await expect(page.getByRole('checkbox', { name: 'Argument 3' })).not.toBeChecked();
  await app.press('F8');
  await app.sign();
  expect(await chain.read(at.workbench, lastCall)).toBe(hashOf('setUnnamed(uint256,address,bool)', 3n, OTHER, false));
});

test('an ABI is pasted, picked or dropped, survives a reload, and can be forgotten', async ({ app, chain, page }) => {
  const { address } = await chain.deploy(
    'Quiet',
    'contract Quiet { uint256 public zorblax = 41; address public flurb = msg.sender; }',
  );
  const getter = (name: string, type: string) => ({
    type: 'function',
    name,
    inputs: [],
    outputs: [{ name: '', type }],
    stateMutability: 'view',
  });
  await app.open(address);
  await expect(app.screen).toContainText('Unverified');
  await expect(page.getByRole('group', { name: /^0x[0-9a-f]{8}/ }).filter({ hasText: '41' })).toContainText('?');

  await app.press('4');
  await page.getByRole('button', { name: 'Use another ABI' }).click();
  await app.input('ABI').fill('contract Quiet { function f() public {} }');
  await app.press('Enter');
  await expect(page.getByRole('alert')).toContainText(/paste/i);
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Pick a file' }).click();
  const both = {
    contracts: {
      'Q.sol:Loud': { abi: [getter('flurb', 'address')] },
      'Q.sol:Quiet': { abi: [getter('zorblax', 'uint256')] },
    },
  };
  await (await chooser).setFiles({
    name: 'combined.json',
    mimeType: 'application/json',
    buffer: Buffer.from(`\ufeff${JSON.stringify(both)}`, 'utf16le'),
  });
  await page.getByRole('button', { name: /Use Quiet/ }).click();
  await expect(app.screen).toContainText('pasted by you');
  await app.press('1');
  await page.reload();
  await expect(app.field('Zorblax')).toContainText('41');

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File(['interface IQuiet { function flurb() external view returns (address); }'], 'IQuiet.sol'),
    );
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  });
  await page.getByRole('button', { name: /Use IQuiet/ }).click();
  await expect(app.field('Flurb')).toContainText('0x2361…1E8f');
  await app.press('4');
  await page.getByRole('button', { name: 'Forget the pasted ABI' }).click();
  await expect(app.screen).toContainText('recovered from the bytecode');
});
