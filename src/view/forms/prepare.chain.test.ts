import { type Abi, type Address, decodeFunctionData, erc20Abi, getAddress, maxUint256, parseEther } from 'viem';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { workshop } from '../../../test/chain.ts';
import type { Draft } from '../../abi/draft.ts';
import { addressBook } from '../../chain/address-book.ts';
import { ETHEREUM } from '../../chain/chains.ts';
import { ANVIL_ACCOUNTS, SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { reviewPlan } from '../../plan/review.ts';
import { type Signer, sendPlan } from '../../plan/send.ts';
import { startSandbox } from '../../sandbox/sandbox.ts';
import type { FormParam } from '../../schema/schema.ts';
import { openView, withAbi } from '../open.ts';
import { readForm } from './fields.ts';
import { findForm } from './form.ts';
import { prepare, type Submission } from './prepare.ts';

const SOURCE = `
import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
interface IToken { function transferFrom(address, address, uint256) external returns (bool); function transfer(address, uint256) external returns (bool); }
contract Coin is ERC20("Coin", "COIN") {
  constructor() { _mint(msg.sender, 1000e6); }
  function decimals() public pure override returns (uint8) { return 6; }
}
contract Naysayer is Coin {
  function transfer(address, uint256) public override returns (bool) { assembly { sstore(99, 1) } return false; }
}
contract Strict is Coin {
  function approve(address spender, uint256 n) public override returns (bool) { require(n == 0 || allowance(msg.sender, spender) == 0); return super.approve(spender, n); }
}
contract Moody is Coin {
  bool off;
  function stop() external { off = true; }
  function transfer(address to, uint256 n) public override returns (bool) { return !off && super.transfer(to, n); }
}
contract Taxed is Coin {
  function transferFrom(address from, address to, uint256 n) public override returns (bool) { _burn(from, n / 100); return super.transferFrom(from, to, n); }
}
contract Till {
  address public coin;
  constructor(address token) { coin = token; }
  function put(uint256 n) external { IToken(coin).transferFrom(msg.sender, address(this), n); }
  function putHalf(uint256 n) external { IToken(coin).transferFrom(msg.sender, address(this), n / 2); }
  function putDouble(uint256 n) external { IToken(coin).transferFrom(msg.sender, address(this), n * 2); }
  function putBoth(uint256 a, uint256 b) external { IToken(coin).transferFrom(msg.sender, address(this), a); IToken(coin).transferFrom(msg.sender, address(this), b); }
  function putUpTo(uint256 n) external { IToken(coin).transferFrom(msg.sender, address(this), n < 7e6 ? n : 7e6); }
  function putWithChange(uint256 n) external { IToken(coin).transferFrom(msg.sender, address(this), n); IToken(coin).transfer(msg.sender, n / 4); }
  function pay() external payable { payable(msg.sender).transfer(msg.value / 4); }
  function trade(uint256 n, uint256 floor) external returns (uint256) { assembly { sstore(9, 1) } require(n * 3 >= floor); return n * 3; }
  function ignore(uint256 n, uint256 floor) external returns (uint256) { assembly { sstore(9, 1) } return n; }
}`;

let sandbox: Awaited<ReturnType<typeof startSandbox>>;
let shop: Awaited<ReturnType<typeof workshop>>;
let coin: Address;
let till: { address: Address; abi: Abi };
const account = SANDBOX_WALLET;

beforeAll(async () => {
  sandbox = await startSandbox({ trader: false });
  shop = await workshop(sandbox.nodeUrl, SOURCE);
  coin = getAddress((await shop.deploy('Coin')).address);
  till = await shop.deploy('Till', coin);
});
afterAll(() => sandbox.stop());

async function review(
  { address, abi }: { address: Address; abi?: Abi },
  id: string,
  drafts: Draft[],
  params: Partial<FormParam>[] = [],
  rest: Partial<Submission> = {},
) {
  const { connection } = shop;
  const opened = await openView(connection, address, {
    services: {},
    account,
    amend: abi && (async (contract) => withAbi(contract, { abi, source: 'pasted' })),
  });
  const view = {
    ...opened,
    schema: { ...opened.schema, tokens: [...opened.schema.tokens, { address: coin, symbol: 'COIN', decimals: 6 }] },
  };
  const form = findForm(view.schema, id)!;
  form.params = form.params.map((param, index) => ({ ...param, ...params[index] }));
  const now = BigInt(Math.floor(Date.now() / 1000));
  const reading = readForm(form.params, drafts, {
    chainId: 31337,
    address,
    account,
    tokens: view.schema.tokens,
    native: 'ETH',
    now,
    found: {},
  });
  expect(reading.fields.flatMap((field) => field.error ?? [])).toEqual([]);
  return prepare({
    connection,
    view,
    snapshot: opened.snapshot,
    account,
    form,
    reading,
    now,
    slippage: 50n,
    cautions: [],
    ...rest,
  });
}

const spend = (token = coin): Partial<FormParam>[] => [
  { role: 'spend', meaning: { format: 'tokenAmount', token, evidence: 'name' } },
];
const labels = ({ plan }: Awaited<ReturnType<typeof review>>) => plan.steps.map((step) => step.label);

const signer: Signer = {
  account: async () => account,
  chainId: async () => 31337,
  switchChain: async () => {},
  send: ({ to, data, value, gas }) => shop.client.sendTransaction({ to, data, value, gas }),
};

/** For this test, COIN is a new token of another kind. */
async function switchCoin(name: string) {
  const before = coin;
  onTestFinished(() => {
    coin = before;
  });
  coin = getAddress((await shop.deploy(name)).address);
}

/** A till of a token that has to be reset, with an allowance from earlier. */
async function tillWith(allowance: bigint) {
  await switchCoin('Strict');
  const allowed = await shop.deploy('Till', coin);
  const args = [allowed.address, allowance] as const;
  const hash = await shop.client.writeContract({ address: coin, abi: erc20Abi, functionName: 'approve', args });
  await shop.client.waitForTransactionReceipt({ hash });
  return allowed;
}

test('an allowance that covers what is pulled is left alone, and one that does not is reset first', async () => {
  const allowed = await tillWith(60_000_000n);
  const covered = await review(allowed, 'putHalf(uint256)', ['100'], spend());
  expect([labels(covered), covered.plan.cautions]).toEqual([['Put half 100 COIN'], []]);
  expect(covered.allowances).toMatchObject([{ left: 10_000_000n }]);
  expect(labels(await review(allowed, 'putHalf(uint256)', ['200'], spend()))).toEqual([
    'Reset the COIN allowance',
    'Approve 100 COIN',
    'Put half 200 COIN',
  ]);
});

test('taking more than was typed through an earlier allowance must be accepted', async () => {
  const allowed = await tillWith(maxUint256);
  expect((await review(allowed, 'putDouble(uint256)', ['100'], spend())).plan.cautions).toEqual([
    'It takes 200 COIN, which is more than the 100 COIN that you typed.',
  ]);
  expect((await review(allowed, 'put(uint256)', ['100'], spend())).plan.cautions).toEqual([]);
});

test("a token's fee on top of the amount is shown, and must be accepted", async () => {
  await switchCoin('Taxed');
  const { changes, plan } = await review(await shop.deploy('Till', coin), 'put(uint256)', ['100'], spend());
  expect(changes).toMatchObject([{ amount: -101_000_000n }]);
  expect(plan.cautions).toContain('It takes 101 COIN, which is more than the 100 COIN that you typed.');
});

test.each([
  ['an EIP-7702 account', `0xef0100${'22'.repeat(20)}`],
  ['a contract', '0x00'],
] as const)('%s is reviewed as any other sender is', async (_, bytecode) => {
  await shop.client.setCode({ address: account, bytecode });
  onTestFinished(() => shop.client.setCode({ address: account, bytecode: '0x' }));
  const { failure, changes } = await review(till, 'put(uint256)', ['100'], spend());
  expect([failure, changes]).toMatchObject([undefined, [{ amount: -100_000_000n }]]);
});

test('two spends of one token share an approval, and "everything" approves only what is pulled', async () => {
  const both = await review(till, 'putBoth(uint256,uint256)', ['1', '2'], [...spend(), ...spend()]);
  expect(labels(both)).toEqual(['Approve 3 COIN', 'Put both 1 COIN']);
  const all = await review(till, 'putUpTo(uint256)', ['max'], [{ ...spend()[0], accepts_max: true }]);
  expect([all.failure, labels(all)[0]]).toEqual([undefined, 'Approve 7 COIN']);
});

test('the approval offered is what is pulled, even when some comes back', async () => {
  const { offer } = await review(till, 'putWithChange(uint256)', ['100000000']);
  expect(offer).toMatchObject({ amount: 100_000_000n, isOverTyped: false });
  const mended = await review(till, 'putWithChange(uint256)', ['100000000'], [], { approval: offer });
  expect(mended.changes).toMatchObject([{ amount: -75_000_000n }]);
});

test.each<[string, Partial<FormParam>, string]>([
  ['an amount of the native currency', { meaning: { format: 'amount', evidence: 'name' } }, '0.0000000005'],
  ['a duration', { meaning: { format: 'duration', evidence: 'name' } }, '500000000'],
  ['a minimum', { role: 'minimum' }, '500000000'],
])('%s does not count as having typed an approval', async (_, param, text) => {
  const { offer } = await review(till, 'put(uint256)', [text], [param]);
  expect(offer).toMatchObject({ label: '500 COIN', isOverTyped: true });
});

test('the native currency is counted net of a refund, and a value over the balance fails', async () => {
  expect((await review(till, 'pay()', ['1'])).changes).toMatchObject([{ amount: -parseEther('0.75') }]);
  expect((await review(till, 'pay()', ['1000000000000'])).failure?.reason).toBe(
    'The value is more than the sender holds.',
  );
});

test('a token that has come to return false since the review is not sent', async () => {
  const moody = await shop.deploy('Moody');
  const { plan, failure } = await review(moody, 'transfer(address,uint256)', [till.address, '5']);
  expect(failure).toBeUndefined();
  await shop.client.waitForTransactionReceipt({
    hash: await shop.client.writeContract({ ...moody, functionName: 'stop' }),
  });
  const statuses: unknown[] = [];
  await sendPlan(shop.connection, signer, plan, { onStatus: (_, status) => statuses.push(status) });
  expect(statuses.at(-1)).toEqual({ state: 'stopped', reason: 'It would now fail: the token returned false.' });
});

test('a swap to the router is refused, and one to the pool must be accepted', async () => {
  const { v3Pool, usdc } = SANDBOX_CONTRACTS;
  const swap = (to: string) => review(v3Pool, 'uniswap_swap', [usdc.address, '1', '0.5', '20 min', to]);
  await expect(swap(addressBook(31337).uniswapV3Router!)).rejects.toThrow('is lost');
  expect((await swap(v3Pool.address)).plan.cautions).toEqual([expect.stringContaining('almost always lost')]);
});

test('a minimum of only spaces is worked out, and a typed one is not the title', async () => {
  const params = [{}, { ...spend()[0], role: 'minimum' as const }];
  const { plan } = await review(till, 'trade(uint256,uint256)', ['1000', ' '], params);
  expect(decodeFunctionData({ abi: till.abi, data: plan.steps[0]!.data }).args).toEqual([1000n, 2985n]);
  expect((await review(till, 'trade(uint256,uint256)', ['1000', '0.001'], params)).plan.title).toBe('Trade');
});

test('an approval is lowered to what is pulled, and never raised to it', async () => {
  const half = await review(till, 'putHalf(uint256)', ['100'], spend());
  expect(labels(half)).toEqual(['Approve 50 COIN', 'Put half 100 COIN']);
  expect(half.allowances).toMatchObject([{ left: 0n }]);

  const double = await review(till, 'putDouble(uint256)', ['100'], spend());
  expect(labels(double)[0]).toBe('Approve 100 COIN');
  expect(double.failure?.reason).toContain('ERC20InsufficientAllowance');
  expect(double.offer).toMatchObject({ amount: 200_000_000n, isOverTyped: true });
});

test("an inner contract's error is decoded, and the approval that mends it is offered", async () => {
  const failing = await review(till, 'put(uint256)', ['100000000']);
  expect(failing.failure?.reason).toBe(
    `ERC20InsufficientAllowance(spender: ${getAddress(till.address)}, allowance: 0, needed: 100000000)`,
  );
  expect(failing.offer).toMatchObject({ token: coin, label: '100 COIN', isOverTyped: false });
  const mended = await review(till, 'put(uint256)', ['100000000'], [], { approval: failing.offer });
  expect(mended.failure).toBeUndefined();
  expect(mended.changes).toMatchObject([{ address: coin, amount: -100_000_000n }]);
  expect(mended.plan.cautions).toEqual([expect.stringContaining('unverified code')]);
});

test('a token that returns nothing passes, and one that returns false fails', async () => {
  const silent = await review(SANDBOX_CONTRACTS.usdt, 'approve(address,uint256)', [till.address, '5']);
  expect(silent.failure).toBeUndefined();
  expect(silent.allowances).toMatchObject([{ left: 5_000_000n }]);
  const refusing = await review(await shop.deploy('Naysayer'), 'transfer(address,uint256)', [till.address, '5']);
  expect(refusing.failure?.reason).toBe('the token returned false');
});

test('an empty minimum is proposed only where the simulation shows that it binds', async () => {
  const params = [{}, { role: 'minimum' as const }];
  const { plan } = await review(till, 'trade(uint256,uint256)', ['1000', ''], params);
  expect(decodeFunctionData({ abi: till.abi, data: plan.steps[0]!.data }).args).toEqual([1000n, 2985n]);
  await expect(review(till, 'ignore(uint256,uint256)', ['1000', ''], params)).rejects.toThrow('Type it yourself');
});

test('an allowance that suffices needs no approval, and sending gives what the review showed', async () => {
  const { v3Pool, usdc, weth } = SANDBOX_CONTRACTS;
  const swap = () => review(v3Pool, 'uniswap_swap', [usdc.address, '300', '0.5', '20 min', '']);
  const first = await swap();
  expect(labels(first)).toEqual(['Approve 300 USDC', 'Swap 300 USDC for WETH']);
  await sendPlan(shop.connection, signer, { ...first.plan, steps: first.plan.steps.slice(0, 1) }, { onStatus() {} });

  const second = await swap();
  expect(labels(second)).toEqual(['Swap 300 USDC for WETH']);
  const balance = async () =>
    BigInt(
      (await shop.client.call({ to: weth.address, data: `0x70a08231${account.slice(2).padStart(64, '0')}` })).data!,
    );
  const before = await balance();
  expect(await sendPlan(shop.connection, signer, second.plan, { onStatus() {} })).toBe(true);
  expect((await balance()) - before).toBe(second.changes.find((change) => change.amount > 0n)?.amount);
});

test("anvil's accounts are refused as recipients off the sandbox", async () => {
  const { plan } = await review(SANDBOX_CONTRACTS.dai, 'transfer(address,uint256)', [ANVIL_ACCOUNTS[3], '1']);
  await expect(reviewPlan({ ...shop.connection, chain: ETHEREUM }, { ...plan, chainId: 1 })).rejects.toThrow(
    'whose key is public',
  );
});
