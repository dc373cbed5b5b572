import { type Abi, type Address, decodeFunctionData, getAddress } from 'viem';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { workshop } from '../../../test/chain.ts';
import type { Draft } from '../../abi/draft.ts';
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
interface IToken { function transferFrom(address, address, uint256) external returns (bool); }
contract Coin is ERC20("Coin", "COIN") {
  constructor() { _mint(msg.sender, 1000e6); }
  function decimals() public pure override returns (uint8) { return 6; }
}
contract Naysayer is Coin {
  function transfer(address, uint256) public override returns (bool) { assembly { sstore(99, 1) } return false; }
}
contract Till {
  address public coin;
  constructor(address token) { coin = token; }
  function put(uint256 n) external { IToken(coin).transferFrom(msg.sender, address(this), n); }
  function putHalf(uint256 n) external { IToken(coin).transferFrom(msg.sender, address(this), n / 2); }
  function putDouble(uint256 n) external { IToken(coin).transferFrom(msg.sender, address(this), n * 2); }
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

const spend = (): Partial<FormParam>[] => [
  { role: 'spend', meaning: { format: 'tokenAmount', token: coin, evidence: 'name' } },
];
const labels = ({ plan }: Awaited<ReturnType<typeof review>>) => plan.steps.map((step) => step.label);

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
  const signer: Signer = {
    account: async () => account,
    chainId: async () => 31337,
    switchChain: async () => {},
    send: ({ to, data, value, gas }) => shop.client.sendTransaction({ to, data, value, gas }),
  };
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
