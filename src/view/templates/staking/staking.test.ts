import type { Address } from 'viem';
import { describe, expect, test } from 'vitest';
import { EIGHTEEN, type Imitation, NOW, openImitation, SIX, SUBJECT, token, USER } from '../../../../test/imitation.ts';
import { shown, tabsOf } from '../../../../test/shown.ts';

const E18 = 10n ** 18n;
const FUNDED = { [SIX]: token('SIX', 6, { [SUBJECT]: 100_000_000_000n }) };

function stream(rate: bigint, end: bigint, staked: Address = SIX): Imitation {
  return {
    'stakingToken() view returns (address)': staked,
    'rewardsToken() view returns (address)': SIX,
    'rewardPerToken() view returns (uint256)': 0n,
    'rewardRate() view returns (uint256)': rate,
    'periodFinish() view returns (uint256)': end,
    'totalSupply() view returns (uint256)': 315_360_000_000n,
    'stake(uint256 amount)': undefined,
  };
}

describe('a stream of rewards', () => {
  test.each([
    ['is live and funded', 1_000n, NOW + 86_400n, '86.40 SIX per day', '10.00%'],
    ['has ended', 1_000n, NOW - 1n, '0 SIX per day', '0.00%'],
    ['never began', 0n, 0n, '0 SIX per day', '0.00%'],
    ['has a scaled rate', 1_000n * E18, NOW + 86_400n, '—', '—'],
    ['counts blocks', 1_000n, 20_000_000n, '—', '—'],
  ])('that %s', async (_, rate, end, reward_rate, reward_apr) => {
    expect(shown(await openImitation(stream(rate, end), FUNDED))).toMatchObject({ reward_rate, reward_apr });
  });

  test('has no APR without both prices', async () => {
    const figures = shown(await openImitation(stream(1_000n, NOW + 86_400n, EIGHTEEN), FUNDED));
    expect(figures.reward_rate).toBe('86.40 SIX per day');
    expect(figures).not.toHaveProperty('reward_apr');
  });
});

test('a Solidly gauge lists its rewards, and is asked in its own order', async () => {
  const view = await openImitation(
    {
      'stake() view returns (address)': EIGHTEEN,
      'totalSupply() view returns (uint256)': E18,
      'rewardPerToken(address) view returns (uint256)': 0n,
      'rewardsListLength() view returns (uint256)': 1n,
      'rewards(uint256) view returns (address)': (index: bigint) => (index === 0n ? SIX : undefined),
      'rewardRate(address) view returns (uint256)': 1_000n,
      'periodFinish(address) view returns (uint256)': NOW + 60n,
      'earned(address token, address account) view returns (uint256)': (of: Address) => (of === SIX ? 5_000_000n : 0n),
    },
    FUNDED,
  );
  expect(shown(view)).toMatchObject({
    [`rewards.${SIX}.your_claim`]: '5.00 SIX',
    [`rewards.${SIX}.rate`]: '86.40 SIX',
  });
});

test("a MasterChef shows each pool in its own token, and types a stake in the chosen pool's", async () => {
  const view = await openImitation({
    'cake() view returns (address)': EIGHTEEN,
    'cakePerBlock() view returns (uint256)': 40n * E18,
    'poolLength() view returns (uint256)': 2n,
    'totalAllocPoint() view returns (uint256)': 400n,
    'poolInfo(uint256) view returns (address lpToken, uint256 allocPoint)': (id: bigint) =>
      id ? [SIX, 100n] : [EIGHTEEN, 300n],
    'userInfo(uint256, address) view returns (uint256 amount, uint256 rewardDebt)': (id: bigint) => [
      id * 7_000_000n,
      0n,
    ],
    'pendingCake(uint256, address) view returns (uint256)': (id: bigint, of: Address) => (of === USER ? id * E18 : 0n),
    'deposit(uint256 pid, uint256 amount)': undefined,
    'withdraw(uint256 pid, uint256 amount)': undefined,
  });
  expect(shown(view)).toMatchObject({
    reward_rate: '40.00 TEEN per block',
    'pools.1.your_stake': '7.00 SIX',
    'pools.1.your_claim': '1.00 TEEN',
    'pools.1.weight': '25.00%',
  });
  expect(tabsOf(view)).toEqual(['Stake', 'Withdraw']);
  expect(view.schema.action_forms[0]?.params).toMatchObject([
    { choices: [{ token: EIGHTEEN }, { value: '1', token: SIX }] },
    { role: 'spend', meaning: { tokenPath: 'pid' } },
  ]);
});

test('a token that does not rebase is worth what its shares convert to', async () => {
  const view = await openImitation({
    ...token('rETH', 18, { [USER]: 2n * E18 }),
    'getEthValue(uint256) view returns (uint256)': (amount: bigint) => (amount * 11n) / 10n,
  });
  expect(shown(view)).toMatchObject({ rate: '1.10 ETH per rETH', worth: '2.20 ETH' });
});
