// Contracts that have a template's functions and mean something else by them.
import { type Address, zeroAddress } from 'viem';
import { describe, expect, test } from 'vitest';
import { EIGHTEEN, type Imitation, NOW, openImitation, SIX, token, USER } from '../../../test/imitation.ts';
import { shown, tabsOf } from '../../../test/shown.ts';
import type { FormParam } from '../../schema/schema.ts';

const [E18, RAY] = [10n ** 18n, 10n ** 27n];

async function paramsOf(subject: Imitation, write: string): Promise<FormParam[]> {
  const { schema } = await openImitation({ ...subject, [write]: undefined });
  return schema.action_forms.find((form) => write.startsWith(`${form.fn_name}(`))!.params;
}

describe("a parameter's name outranks the signature", () => {
  const staking = { 'stakingToken() view returns (address)': SIX, 'rewardPerToken() view returns (uint256)': 0n };
  const escrow = {
    'token() view returns (address)': SIX,
    'locked(address) view returns (int128 amount, uint256 start, uint256 end)': [1n, NOW - 86_400n, NOW],
    'supply() view returns (uint256)': 1n,
    'epoch() view returns (uint256)': 1n,
  };
  const chef = {
    'poolLength() view returns (uint256)': 1n,
    'poolInfo(uint256) view returns (address)': SIX,
    'userInfo(uint256, address) view returns (uint256 amount)': 0n,
  };

  test.each([
    ['withdraw(uint256 amountPaid)', staking, 'tokenAmount'],
    ['withdraw(uint256 _index)', staking, 'raw'],
    ['unstake(uint256 stakeId)', staking, 'raw'],
    ['stake(uint256 tokenID)', staking, 'raw'],
    ['withdraw(uint256 shares)', staking, 'raw'],
    ['create_lock(uint256 _value, uint256 _unlock_time)', escrow, 'tokenAmount date'],
    ['create_lock(uint256 _value, uint256 _days)', escrow, 'raw raw'],
    ['increase_unlock_time(uint256 duration)', escrow, 'raw'],
    ['deposit(uint256 _pid, uint256 _amount)', chef, 'raw tokenAmount'],
    ['deposit(uint256 _amount, uint256 _pid)', chef, 'raw raw'],
  ])('%s', async (write, subject, formats) => {
    expect((await paramsOf(subject, write)).map(({ meaning }) => meaning.format).join(' ')).toBe(formats);
  });

  test("a lock's end is found by its name", async () => {
    expect(shown(await openImitation(escrow)).your_unlock).toBe('2027-01-15 08:00:00 UTC');
  });
});

test.each([
  ['getA() view returns (uint256)', 100n],
  ['oracle() view returns (address)', USER],
  ['isStable() view returns (bool)', true],
])('a pair with %s is not priced by its reserves', async (getter, value) => {
  const pair = {
    'token0() view returns (address)': SIX,
    'token1() view returns (address)': EIGHTEEN,
    'getReserves() view returns (uint112, uint112)': [1_000_000n, 3n * E18],
    'swap(uint256, uint256, address, bytes)': undefined,
  };
  expect(shown(await openImitation(pair)).price).toBe('3.00000 TEEN per SIX');
  expect(shown(await openImitation({ ...pair, [getter]: value })).price ?? '—').toBe('—');
});

test.each([[[]], [['supply(address asset, uint256 amount, address onBehalfOf, uint16 referralCode)']]])(
  "Aave V2's reserves are read in its own order, with the extra functions %j",
  async (extra: string[]) => {
    const [aToken, stable, variable] = ['5', '6', '7'].map((digit) => `0x${digit.repeat(40)}`) as [
      Address,
      Address,
      Address,
    ];
    const writes = [
      'deposit(address asset, uint256 amount, address onBehalfOf, uint16 referralCode)',
      'borrow(address asset, uint256 amount, uint256 mode, uint16 referralCode, address onBehalfOf)',
      'liquidationCall(address, address, address, uint256, bool)',
    ];
    const view = await openImitation(
      {
        ...Object.fromEntries([...writes, ...extra].map((write) => [write, undefined])),
        'getAddressesProvider() view returns (address)': zeroAddress,
        'getReservesList() view returns (address[])': [SIX],
        'getReserveData(address) view returns (uint256, uint128, uint128, uint128, uint128, uint128, uint40, address, address, address, address, uint8)':
          [0n, RAY, RAY, RAY / 50n, RAY / 20n, RAY / 10n, Number(NOW), aToken, stable, variable, zeroAddress, 0],
        'getUserAccountData(address) view returns (uint256, uint256, uint256, uint256, uint256, uint256)': [
          E18,
          E18,
          E18,
          8_000n,
          7_500n,
          2n * E18,
        ],
      },
      {
        [aToken]: token('aSIX', 6, { [USER]: 10_000_000n }),
        [stable]: token('sSIX', 6, { [USER]: 1_000_000n }),
        [variable]: token('vSIX', 6, { [USER]: 3_000_000n }),
      },
    );
    expect(shown(view)).toMatchObject({
      [`reserves.${SIX}.supply_apy`]: '2.02%',
      [`reserves.${SIX}.borrow_apy`]: '5.13%',
      [`reserves.${SIX}.your_supply`]: '10.00 SIX',
      [`reserves.${SIX}.your_debt`]: '4.00 SIX',
      [`reserves.${SIX}.utilisation`]: '40.00%',
      health_factor: '2.00',
    });
    // V2 counts an account's totals in ether on some chains, and in dollars on others.
    expect(shown(view)).not.toHaveProperty('collateral');
    expect(tabsOf(view)).toEqual(['Supply', 'Borrow']);
  },
);

test.each([
  ['receipt', {}, 'Balance', ['Send']],
  ['debt', { 'borrowAllowance(address, address) view returns (uint256)': 0n }, 'You owe', []],
])("a lending market's %s token has no Mint tab", async (_, extra, label, tabs) => {
  const view = await openImitation({
    ...token('xSIX', 6, { [USER]: 1n }),
    ...extra,
    'scaledBalanceOf(address) view returns (uint256)': 1n,
    'UNDERLYING_ASSET_ADDRESS() view returns (address)': SIX,
    'mint(address caller, address onBehalfOf, uint256 amount, uint256 index)': undefined,
  });
  expect(view.schema.display_fields.find(({ id }) => id === 'balance')?.label).toBe(label);
  expect(tabsOf(view)).toEqual(tabs);
});

test('a hybrid of token and NFT counts whole items, and does not call an amount an ID', async () => {
  const hybrid = { ...token('PAN', 18, { [USER]: (E18 * 5n) / 2n }), 'ownerOf(uint256) view returns (address)': USER };
  expect(shown(await openImitation(hybrid))).toMatchObject({ totalSupply: '2.50 PAN', balance: '2.50 PAN' });
  expect((await paramsOf(hybrid, 'approve(address spender, uint256 amountOrId)'))[1]?.meaning.format).toBe('raw');
});

test('an ERC-1155 that also names owners can be sent', async () => {
  const view = await openImitation({
    'ownerOf(uint256) view returns (address)': USER,
    'balanceOfBatch(address[], uint256[]) view returns (uint256[])': undefined,
    'safeTransferFrom(address, address, uint256, uint256, bytes)': undefined,
  });
  expect(tabsOf(view)).toEqual(['Send']);
});

test('a feed that counts milliseconds is not called fresh', async () => {
  const view = await openImitation({
    'decimals() view returns (uint8)': 8,
    'latestRoundData() view returns (uint80, int256, uint256, uint256, uint80)': [
      1n,
      1n,
      0n,
      (NOW - 999_999n) * 1_000n,
      1n,
    ],
  });
  expect(shown(view)).toMatchObject({ freshness: '—', age: '—' });
});

describe('an ERC-4626 vault', () => {
  const vault = {
    ...token('vault', 18, { [USER]: E18 }),
    'asset() view returns (address)': SIX,
    'deposit(uint256, address)': undefined,
    'withdraw(uint256, address, address)': undefined,
  };
  const CONVERT = 'convertToAssets(uint256) view returns (uint256)';

  test('of an asset with two decimals has every digit of its price', async () => {
    const subject = { ...vault, [CONVERT]: (shares: bigint) => (shares * 101_789n) / (E18 * 1_000n) };
    expect(shown(await openImitation(subject, { [SIX]: token('TWO', 2) })).share_price).toBe('1.01789 TWO per vault');
  });

  test('that does not say its decimals still values a holding', async () => {
    const subject = {
      ...vault,
      'decimals() view returns (uint8)': undefined,
      [CONVERT]: (shares: bigint) => shares / 10n ** 12n,
    };
    expect(shown(await openImitation(subject)).worth).toBe('1.00 SIX');
  });
});

test.each([
  ['Punks', 'Punks'],
  ['USDC', 'USDC (0x1111…1111)'],
  ['Aave v3', 'Aave v3 (0x1111…1111)'],
  ['\u0405USD', '\u0405USD (0x1111…1111)'],
])('a collection that calls itself %s is titled %s', async (name, title) => {
  const collection = { 'name() view returns (string)': name, 'ownerOf(uint256) view returns (address)': USER };
  expect((await openImitation(collection, {}, { chainId: 1 })).schema.title).toBe(title);
});

test('a multisig shows what it holds, and who can move it', async () => {
  const view = await openImitation({
    'getOwners() view returns (address[])': [USER, SIX],
    'getThreshold() view returns (uint256)': 2n,
  });
  expect(shown(view)).toEqual({ held_native: '1.00 ETH', threshold: '2', owners: `[${USER}; ${SIX}]` });
});

test.each([
  [1_000n * E18, '1,000.00 CAP'],
  [1_000n, '—'],
  [0n, '—'],
])('a supply cap of %s reads as %s', async (cap, text) => {
  const view = await openImitation({ ...token('CAP', 18, { [USER]: E18 }), 'maxSupply() view returns (uint256)': cap });
  expect(shown(view).cap).toBe(text);
});

test("a farm's figures are not taken from a second reward, or from a limit", async () => {
  const farm = {
    'maxRewardPerBlock() view returns (uint256)': 9_000_000n,
    'rewardPerBlock() view returns (uint256)': 2_000_000n,
    'rewardToken() view returns (address)': SIX,
    'poolLength() view returns (uint256)': 1n,
    'poolInfo(uint256) view returns (address)': EIGHTEEN,
    'userInfo(uint256, address) view returns (uint256 amount)': 0n,
    'pendingReward(uint256, address) view returns (uint256)': 1_000_000n,
  };
  expect(shown(await openImitation(farm))).toMatchObject({
    reward_rate: '2.00 SIX per block',
    'pools.0.your_claim': '1.00 SIX',
  });
  const dual = { 'pendingBonus(uint256, address) view returns (uint256)': E18, ...farm };
  expect(shown(await openImitation(dual))).not.toHaveProperty(['pools.0.your_claim']);
});

test.each([
  [[], 'This market lists no reserves.'],
  [undefined, 'The list of reserves could not be read.'],
])('a market whose reserves are %j says so', async (list, note) => {
  const market = {
    'getAddressesProvider() view returns (address)': USER,
    'getReservesList() view returns (address[])': list,
    'getUserAccountData(address) view returns (uint256)': undefined,
  };
  expect((await openImitation(market)).schema.notes).toEqual([note]);
});
