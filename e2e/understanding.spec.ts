import { readFileSync } from 'node:fs';
import { parseEther, parseUnits } from 'viem';
import { sanctum } from '../test/cli.ts';
import { at, ME, OTHER } from './support/chain.ts';
import { expect, test } from './support/fixtures.ts';

const V2_ROUTER = '0x7a250d5630B4cF539739dF2C5dAcb4c659F2488D';
const usdc = (amount: string) => parseUnits(amount, 6);

test('a deposit into an unverified staking contract is typed in token units, with its exact approval', async ({
  app,
  chain,
  page,
}) => {
  const [dollars, staked] = await Promise.all([chain.balance(at.usdc), chain.balance(at.staking)]);
  await app.open(at.staking);
  await expect(app.screen).toContainText('Staking · Unverified');
  await app.press('2');
  await app.type('Amount', '250.5');
  await app.press('F8');
  await expect(app.field('Step 1')).toContainText('Approve 250.5 USDC');
  await expect(page.getByRole('checkbox', { name: /is unverified code/ })).toBeFocused();
  await app.press('Space', 'Tab');
  await app.sign();
  expect(await chain.balance(at.usdc)).toBe(dollars - usdc('250.5'));
  expect(await chain.balance(at.staking)).toBe(staked + usdc('250.5'));
  expect(await chain.allowance(at.usdc, at.staking)).toBe(0n);
});

test('behaviour alone gives a nameless function its token, in the app and in the command', async ({
  app,
  chain,
  page,
  server,
}) => {
  const { address } = await chain.deploy(
    'Murk',
    `interface IToken { function transferFrom(address, address, uint256) external returns (bool); }
     contract Murk {
       mapping(address => uint256) private held;
       function qzx(uint256 n) external { IToken(${at.usdc}).transferFrom(msg.sender, address(this), n); held[msg.sender] += n; }
     }`,
  );
  const { action_forms } = JSON.parse((await sanctum(['schema', address, '--rpc', server.rpc, '--offline'])).stdout);
  expect(action_forms).toMatchObject([
    {
      guess: 'unnamed',
      params: [{ role: 'spend', meaning: { format: 'tokenAmount', token: at.usdc, evidence: 'probe' } }],
    },
  ]);

  await app.open(`${address}?form=${action_forms[0].fn_signature}`);
  await app.type('Argument 1', '12.5');
  await expect(app.screen).toContainText('= 12,500,000 base units');
  await app.press('F8');
  await expect(page.getByRole('checkbox', { name: /is unverified code/ })).toBeFocused();
  await app.press('Space', 'Tab');
  await app.sign();
  expect(await chain.balance(at.usdc, address)).toBe(usdc('12.5'));
});

test('a function whose name lies is flagged in its form and its review', async ({ app, chain, page }) => {
  await chain.send(ME, at.usdc, 'approve(address, uint256)', at.liar, usdc('100'));
  await app.open(`${at.liar}?form=claimRewards(uint256)`);
  await expect(page.getByRole('alert').filter({ hasText: 'WARNING' })).toContainText('took USDC from you');
  await page.keyboard.type('5');
  await app.press('F8');
  await expect(app.review.getByRole('alert')).toContainText('WARNING');
  await expect(app.field('Leaves')).toContainText('−5 USDC');
  await expect(app.confirm).toBeDisabled();
});

test("a router's generated form has a token picker, amounts in that token, a deadline, the user and a minimum", async ({
  app,
  chain,
  page,
}) => {
  const [dollars, ether] = await Promise.all([chain.balance(at.usdc), chain.balance(at.weth)]);
  await app.open(`${V2_ROUTER}?form=swapExactTokensForTokens(uint256,uint256,address[],address,uint256)`);
  await app.type('Amount in', '600');
  await expect(app.screen).toContainText('Choose its token first');
  for (const [index, symbol] of ['usdc', 'weth'].entries()) {
    await page.getByRole('button', { name: 'Add to Path' }).click();
    await page.getByRole('button', { name: `Pick Path #${index + 1}` }).click();
    await app.type('Token', symbol);
    await expect(page.getByRole('option').first()).toContainText('you hold');
    await app.press('Enter');
  }
  await expect(app.screen).toContainText('= 600,000,000 base units');
  await expect(app.input('Deadline')).toHaveValue('20 min');
  await app.press('F8');
  await expect(app.review.getByRole('group', { name: 'At least' })).toContainText(/0\.19\d+ WETH, with 0\.5% slippage/);
  await expect(app.review.getByRole('group', { name: 'to', exact: true }).last()).toContainText(ME);
  await app.sign();
  expect(await chain.balance(at.usdc)).toBe(dollars - usdc('600'));
  expect(await chain.balance(at.weth)).toBeGreaterThan(ether + parseEther('0.198'));
});

test("each of Curve's deposit amounts is in its own coin", async ({ app, chain }) => {
  const [dai, dollars] = await Promise.all([chain.balance(at.dai), chain.balance(at.usdc)]);
  await app.open(`${at.curvePool}?form=add_liquidity(uint256[4],uint256)&[0]=[10, 20, 0, 0]`);
  await expect(app.screen).toContainText('= 20,000,000 base units');
  await app.press('F8');
  await expect(app.review.getByRole('group', { name: 'At least' })).toBeAttached();
  await app.sign();
  expect([await chain.balance(at.dai), await chain.balance(at.usdc)]).toEqual([
    dai - parseEther('10'),
    dollars - usdc('20'),
  ]);
});

test('a descriptor outranks names, is kept, and can be exported again', async ({ app, page, server }, info) => {
  const descriptor = (address: string) => ({
    context: { contract: { deployments: [{ chainId: 31337, address }] } },
    metadata: {},
    display: {
      formats: {
        'set(uint256 value)': {
          intent: 'Set the budget',
          fields: [{ path: 'value', label: 'Budget', format: 'tokenAmount', params: { token: at.usdc } }],
        },
      },
    },
  });
  const openDialog = async () => {
    await expect(page.getByRole('button', { name: 'Pin or unpin' })).toBeAttached();
    await app.press(':');
    await app.type('Command', 'descriptor');
    await app.press('Enter');
  };
  await page.route(`${server.url}/calldata.json`, (route) => route.fulfill({ json: descriptor(at.workbench) }));
  await app.open(at.workbench);
  await openDialog();
  await app.input('URL or JSON').fill(JSON.stringify(descriptor(OTHER)));
  await app.press('Enter');
  await expect(page.getByRole('alert')).toContainText('does not list');
  await app.input('URL or JSON').fill(`${server.url}/calldata.json`);
  await app.press('Enter');
  await expect(app.dialog('ERC-7730 descriptor')).toBeHidden();

  await page.unrouteAll();
  await page.goto('about:blank');
  await app.open(`${at.workbench}?form=set(uint256)`);
  await app.type('Budget', '1.5');
  await expect(app.dialog('Set the budget')).toContainText('= 1,500,000 base units');
  await app.press('Escape');
  await openDialog();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export a draft' }).click();
  const draft = info.outputPath('draft.json');
  await (await download).saveAs(draft);
  expect(readFileSync(draft, 'utf8')).toContain('Budget');
  const { stdout } = await sanctum(['schema', at.workbench, '--rpc', server.rpc, '--offline', '--descriptor', draft]);
  expect(JSON.parse(stdout).action_forms).toContainEqual(
    expect.objectContaining({
      fn_signature: 'set(uint256)',
      params: [expect.objectContaining({ meaning: { format: 'tokenAmount', token: at.usdc, evidence: 'descriptor' } })],
    }),
  );
});

test('an address shows its ENS name, and Enter opens it', async ({ app, chain, page }) => {
  const { address } = await chain.deploy('Owned', `contract Owned { address public owner = ${at.v3Pool}; }`);
  await app.open(address);
  await expect(app.field('Owner')).toContainText('pool.sandbox.eth');
  await app.press('Enter', 'Enter');
  await expect(page.getByRole('button', { name: 'Open' })).toBeFocused();
  await app.press('Enter');
  await expect(app.screen).toContainText('USDC per WETH');
});
