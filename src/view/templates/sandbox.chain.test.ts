import { type Address, type Hex, parseAbi, parseEther } from 'viem';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { workshop } from '../../../test/chain.ts';
import { numberIn, shown, tabsOf } from '../../../test/shown.ts';
import { sandboxChain } from '../../chain/chains.ts';
import { connect } from '../../chain/connection.ts';
import { createRpc, type Rpc } from '../../chain/rpc.ts';
import { SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { type Sandbox, startSandbox } from '../../sandbox/sandbox.ts';
import { type Listener, listen } from '../../server/listen.ts';
import { type OpenedView, openView } from '../open.ts';

type Name = keyof typeof SANDBOX_CONTRACTS;

const { usdc, dai, weth } = SANDBOX_CONTRACTS;
const CRV = '0xD533a949740bb3306d119CC777fa900bA034cd52';
const ESCROW = '0x5f3b5DfEb7B28CDbD7FAba78963EE202a494e2A2';
const CLONES = `
import {Clones} from "@openzeppelin/contracts/proxy/Clones.sol";
import {ERC20, ERC4626, IERC20} from "@openzeppelin/contracts/token/ERC20/extensions/ERC4626.sol";
import {IERC20Metadata} from "@openzeppelin/contracts/token/ERC20/extensions/IERC20Metadata.sol";

contract Vault is ERC4626 {
    address private held;
    constructor() ERC20("", "") ERC4626(IERC20(address(0))) {}
    function hold(address asset_) external { held = asset_; }
    function asset() public view override returns (address) { return held; }
    function symbol() public pure override(ERC20, IERC20Metadata) returns (string memory) { return "CLONE"; }
    function decimals() public view override returns (uint8) { return ERC20(held).decimals(); }
}

contract Pair {
    address[2] public clones;
    constructor(address[2] memory assets) {
        address code = address(new Vault());
        for (uint256 i; i < 2; i++) Vault(clones[i] = Clones.clone(code)).hold(assets[i]);
    }
}`;

let sandbox: Sandbox;
let server: Listener;
let shop: Awaited<ReturnType<typeof workshop>>;
beforeAll(async () => {
  sandbox = await startSandbox({ trader: false });
  [server, shop] = await Promise.all([listen({ app: sandbox.routes, port: 0 }), workshop(sandbox.nodeUrl, CLONES)]);
});
afterAll(() => Promise.all([server.close(), sandbox.stop()]));

function open(target: Name | Address, rpc?: Rpc): Promise<OpenedView> {
  const address = target in SANDBOX_CONTRACTS ? SANDBOX_CONTRACTS[target as Name].address : (target as Address);
  const services = { sourcify: `${server.url}/sourcify`, signatures: `${server.url}/signatures` };
  return openView(connect(sandboxChain(sandbox.nodeUrl), rpc), address, { account: SANDBOX_WALLET, services });
}

async function call(address: Address, declaration: string, ...args: unknown[]): Promise<bigint> {
  const abi = parseAbi([`function ${declaration}`] as string[]);
  return (await shop.client.readContract({
    address,
    abi,
    functionName: declaration.split('(')[0] ?? '',
    args,
  })) as bigint;
}

async function send(
  address: Address,
  declaration: string,
  args: unknown[],
  account: Address = SANDBOX_WALLET,
): Promise<void> {
  const abi = parseAbi([`function ${declaration}`] as string[]);
  const hash: Hex = await shop.client.writeContract({
    address,
    abi,
    functionName: declaration.split('(')[0] ?? '',
    args,
    account,
    // An estimate is too low when the next block falls in a later second.
    gas: 5_000_000n,
  });
  expect((await shop.client.waitForTransactionReceipt({ hash })).status).toBe('success');
}

// The figures are those that the sandbox's recipes put in.
test.each<[Name, string, string[], Record<string, string>]>([
  ['v2Pair', 'dex', [], { price: '3,000.00 USDC per WETH', tvl: '$18,006,000.00', fee: '0.30%' }],
  ['v3Pool', 'dex', [], { price: '3,000.00 USDC per WETH', fee: '0.05%', wallet0: '50,000.00 USDC' }],
  [
    'curvePool',
    'dex',
    ['Swap'],
    { fee: '0.04%', 'balances.1.held': '2,900,000.00 USDC', 'balances.0.share': '25.00%' },
  ],
  [
    'balancerPool',
    'dex',
    [],
    { price: '3,000.00 USDC per WETH', tvl: '$6,000,000.00', lp_balance: '40.00 B-50USDC-50WETH' },
  ],
  ['aavePool', 'lending', ['Supply', 'Withdraw', 'Borrow', 'Repay'], { health_factor: 'no debt', debt: '$0.00' }],
  [
    'cUsdc',
    'lending',
    ['Supply', 'Withdraw', 'Borrow', 'Repay'],
    { total_supplied: '20,000,000.00 USDC', utilisation: '65.00%', your_supply: '3,000.00 USDC' },
  ],
  [
    'vault',
    'vault',
    ['Deposit', 'Withdraw'],
    { share_price: '1.04250 USDC per svUSDC', totalAssets: '4,172,500.00 USDC' },
  ],
  [
    'unverifiedVault',
    'vault',
    ['Deposit', 'Withdraw'],
    { share_price: '1.01750 WETH per svWETH', maxDeposit: '49,186.00 WETH' },
  ],
  ['yearnVault', 'vault', ['Deposit', 'Withdraw'], { share_price: '1.08000 DAI per yvDAI', worth: '1,999.99 DAI' }],
  [
    'staking',
    'staking',
    ['Stake', 'Withdraw', 'Claim', 'Exit'],
    { reward_apr: '8.00%', reward_rate: '438.35 DAI per day', your_stake: '1,000.00 USDC' },
  ],
  [
    'gauge',
    'staking',
    ['Stake', 'Withdraw'],
    { your_stake: '1,500.00 crvPlain3andSUSD', wallet: '500.00 crvPlain3andSUSD', boost: '1.00 ×' },
  ],
  ['weth', 'token', ['Send', 'Wrap', 'Unwrap'], { balance: '10.00 WETH', balance_usd: '$30,000.00' }],
  ['usdc', 'token', ['Send'], { balance: '50,000.00 USDC', price: '$1.00', paused: '✗ no' }],
  ['positions', 'nft', ['Send'], { balance: '1', totalSupply: '8', ids: '[8]' }],
  ['ethFeed', 'oracle', [], { price: '3,000.00 USD per ETH', freshness: 'Under 25h old' }],
  [
    'governor',
    'governance',
    ['Vote'],
    { your_votes: '25,000.00 VOTE', quorum: '400,000.00 VOTE', voting_delay: '10m' },
  ],
])('%s', async (name, kind, tabs, figures) => {
  const view = await open(name);
  expect(shown(view)).toMatchObject(figures);
  expect([view.schema.kind, tabsOf(view)]).toEqual([kind, tabs]);
});

test.each<[Name, number]>([
  ['v2Pair', 2],
  ['v3Pool', 2],
  ['curvePool', 3],
  ['balancerPool', 3],
  ['cUsdc', 3],
  ['gauge', 3],
  ['governor', 3],
  ['staking', 3],
  ['unverifiedVault', 3],
  ['aavePool', 4],
  ['usdc', 4],
])('%s opens within %i round trips', async (name, most) => {
  const node = createRpc(sandbox.nodeUrl);
  let [trips, latest] = [0, 0];
  // A request is one trip later than the latest answer that had arrived when it was made.
  const request: Rpc['request'] = async (asked) => {
    const trip = latest + 1;
    trips = Math.max(trips, trip);
    const answer = node.request(asked);
    await Promise.allSettled([answer, new Promise((resolve) => setTimeout(resolve, 100))]);
    latest = Math.max(latest, trip);
    return answer as never;
  };
  await open(name, { request });
  expect(trips).toBeLessThanOrEqual(most);
});

test("a gauge's daily rewards are what its stakers go on to earn", async () => {
  const before = shown(await open('gauge'));
  await shop.client.increaseTime({ seconds: 3_600 });
  await shop.client.mine({ blocks: 1 });
  const earned = numberIn(shown(await open('gauge')).claimable) - numberIn(before.claimable);
  const share = 1_500 / numberIn(before.total_staked);
  expect(earned / ((numberIn(before.reward_rate) / 24) * share)).toBeCloseTo(1, 1);
});

test('a vote shows in the row that fills in its form', async () => {
  const { address } = SANDBOX_CONTRACTS.governor;
  const id = (await open('governor')).schema.tables[0]?.rows[0]?.preset?.proposalId ?? '';
  await send(address, 'castVote(uint256, uint8)', [BigInt(id), 1]);
  expect(shown(await open('governor'))).toMatchObject({
    [`proposals.${id}.state`]: 'Active',
    [`proposals.${id}.for`]: '410,000.00 VOTE',
  });
});

test('a lock shows its amount, its end and its votes', async () => {
  const admin = `0x${(await call(CRV, 'admin() view returns (uint256)')).toString(16).padStart(40, '0')}` as const;
  const amount = parseEther('1000');
  await shop.client.impersonateAccount({ address: admin });
  await shop.client.setBalance({ address: admin, value: amount });
  await send(CRV, 'transfer(address, uint256)', [SANDBOX_WALLET, amount], admin);
  await send(CRV, 'approve(address, uint256)', [ESCROW, amount]);
  const week = 604_800n;
  const end = ((await shop.client.getBlock()).timestamp / week + 20n) * week;
  await send(ESCROW, 'create_lock(uint256, uint256)', [amount, end]);

  const figures = shown(await open(ESCROW));
  expect(figures).toMatchObject({ total_locked: '1,000.00 CRV', your_lock: '1,000.00 CRV', your_share: '100.00%' });
  expect(figures.your_unlock).toBe(`${new Date(Number(end) * 1000).toISOString().slice(0, 10)} 00:00:00 UTC`);
  const votes = await call(ESCROW, 'balanceOf(address) view returns (uint256)', SANDBOX_WALLET);
  expect(numberIn(figures.your_votes)).toBeCloseTo(Number(votes) / 1e18, 2);
});

test("Aave's oracle lists its prices", async () => {
  const figures = shown(await open('0x54586bE62E3c3580375aE3723C145253060Ca0C2'));
  expect(figures[`prices.${weth.address}.price`]).toBe('3,000.00 USD');
});

test('two clones of one vault each count in their own asset', async () => {
  const pair = await shop.deploy('Pair', [usdc.address, dai.address]);
  for (const [index, asset, amount, text] of [
    [0n, usdc, 5_000_000n, '5.00 USDC'],
    [1n, dai, parseEther('7'), '7.00 DAI'],
  ] as const) {
    const clone = (await shop.client.readContract({ ...pair, functionName: 'clones', args: [index] })) as Address;
    await send(asset.address, 'approve(address, uint256)', [clone, amount]);
    await send(clone, 'deposit(uint256, address)', [amount, SANDBOX_WALLET]);
    const view = await open(clone);
    expect(shown(view)).toMatchObject({ totalAssets: text, worth: text });
    expect(view.schema.action_forms[0]?.params[0]).toMatchObject({ role: 'spend', meaning: { token: asset.address } });
  }
});
