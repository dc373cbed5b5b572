import type { Address } from 'viem';
import { sameAddress } from '../../../chain/calls.ts';
import { div, int, mul } from '../../../schema/expr.ts';
import { ACCOUNT, type Expr, type FormParam, type Unit } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { isToken } from '../erc20.ts';
import { addTable, DATE, field, figure, PERCENT, setUnits, worth } from '../kit/fields.ts';
import { addTab, preset, self, spend, upTo } from '../kit/params.ts';
import { addressFrom, getterOf, listFrom, named, number, other, SECONDS_PER_DAY, scaled, yours } from '../kit/reads.ts';
import { inToken, PRICED_BY_AAVE, symbolOf } from '../parts.ts';
import { liveRate, rewardApr } from './stream.ts';

const STAKED = 'stakingToken stakeToken stakedToken STAKED_TOKEN lp_token lpToken stake TOKEN';

/** One token is staked and others are streamed: StakingRewards, and Curve, Balancer and Solidly gauges. */
export function rewardsTemplate(draft: SchemaDraft): void {
  const token = addressFrom(draft, STAKED);
  const isGauge = draft.has('working_supply()');
  const isStream = isGauge || draft.has('rewardPerToken()') || draft.has('rewardPerToken(address)');
  // Elsewhere a stake that can be transferred may be counted in shares, which are not worth one token each.
  const inShares = !isStream && isToken(draft);
  const counted = inShares ? draft.address : token;
  const unit = inToken(counted);
  const total = number(draft, inShares ? 'totalSupply' : `totalStaked${isStream ? ' totalSupply' : ''}`);
  const stake =
    yours(draft, inShares || isStream ? 'balanceOf stakedBalanceOf balances' : 'stakedBalanceOf') ??
    named(draft, 'userInfo(address)', /^amount$/, ACCOUNT);

  if (token) draft.schema.title = `${symbolOf(draft, token)} ${isGauge || draft.has('voter()') ? 'gauge' : 'staking'}`;
  draft.group('Staking', [
    field('total_staked', 'Total staked', total, unit, { prominence: 'headline' }),
    inShares ? undefined : worth(draft, 'tvl', 'TVL', total, token),
  ]);
  draft.group('Yours', [
    field('your_stake', 'Staked', stake, unit),
    field('your_share', 'Share of stake', stake && total && div(stake, total), PERCENT),
  ]);
  if (isGauge) addEmissions(draft);
  else addMainReward(draft, { token: counted, total });
  addOtherRewards(draft);
  draft.group('Yours', [field('wallet', 'In wallet', token && draft.balanceOf(token), inToken(token))]);

  const [paid, taken] = [spend(draft, token), upTo(counted, 'Staked', stake)];
  addTab(draft, 'Stake', {
    'stake(uint256)': [paid],
    'deposit(uint256)': [paid],
    'stake(address,uint256)': stakeFor(draft, paid),
  });
  addTab(draft, 'Withdraw', {
    'withdraw(uint256)': inShares ? [] : [taken],
    'unstake(uint256)': inShares ? [] : [taken],
    'withdraw(uint256,bool)': [taken, preset('Claim rewards', 'true')],
  });
  addTab(draft, 'Claim', {
    'getReward()': [],
    'claim_rewards()': [],
    'claimRewards()': [],
    'getReward(address)': claimFor(draft),
  });
  draft.action('exit()', [], 'Exit');
  if (!isStream) return;
  setUnits(draft, 'balanceOf', unit, 'address');
  for (const name of ['Staked', 'Withdrawn', 'Deposit', 'Withdraw'])
    draft.event(`${name}(address,uint256)`, { 1: unit });
}

/** The same signatures also take a token where these take a person, so the parameter's name has to say which. */
function namesPerson(draft: SchemaDraft, signature: string, position = 0): boolean {
  return /account|user|behalf|^_?(to|addr|owner)$/i.test(draft.subject.find(signature)?.inputs[position]?.name ?? '');
}

function stakeFor(draft: SchemaDraft, paid: Partial<FormParam>): Partial<FormParam>[] {
  return namesPerson(draft, 'stake(address,uint256)') ? [self('On behalf of'), paid] : [];
}

function claimFor(draft: SchemaDraft): Partial<FormParam>[] {
  return namesPerson(draft, 'getReward(address)') ? [self('Account')] : [];
}

function perDay(token: Address | undefined): Unit {
  return { ...inToken(token), suffix: 'per day' };
}

function daily(rate: Expr | undefined): Expr | undefined {
  return rate && mul(rate, int(SECONDS_PER_DAY));
}

function addMainReward(draft: SchemaDraft, staked: { token: Address | undefined; total: Expr | undefined }): void {
  const token = addressFrom(draft, 'rewardsToken rewardToken REWARD_TOKEN');
  const unit = inToken(token);
  const end = number(draft, 'periodFinish');
  const rate = liveRate(draft, token, number(draft, 'rewardRate'), end);
  const priced = sameAddress(token, staked.token) ? '' : ` ${PRICED_BY_AAVE}`;
  draft.token(token);
  draft.group('Staking', [
    field('reward_apr', 'Reward APR', rewardApr(draft, { token, rate }, staked), PERCENT, {
      note: `A year at the present rate, over what is staked, before any boost. The rewards may end sooner.${priced}`,
    }),
    field('reward_rate', 'Rewards', daily(rate), perDay(token), {
      note: 'Shared by all stakers. Zero once the period is over.',
    }),
    field('reward_end', 'Rewards end', end, DATE),
  ]);
  draft.group('Yours', [
    field('claimable', 'Claimable', yours(draft, 'earned getTotalRewardsBalance pendingRewards pendingReward'), unit),
  ]);
  setUnits(draft, 'earned rewards', unit, 'address');
  setUnits(draft, 'rewardsDuration', { format: 'Duration' });
  draft.event('RewardPaid(address,uint256)', { 1: unit });
  draft.event('RewardAdded(uint256)', { 0: unit });
}

/** A Curve gauge earns the protocol's own token, which its minter pays. Later gauges do not say which that is. */
function addEmissions(draft: SchemaDraft): void {
  const token = addressFrom(draft, 'crv_token bal_token');
  const [working, stake] = [yours(draft, 'working_balances'), yours(draft, 'balanceOf')];
  // It is declared as a write, since it brings the gauge up to date first, but it can be called as a read.
  const minted =
    token && draft.has('claimable_tokens(address)') ? draft.own('claimable_tokens(address)', ACCOUNT) : undefined;
  const to = token && addressFrom(draft, 'controller');
  const weight =
    to && draft.read({ to, fn: 'gauge_relative_weight(address)', returns: 'uint256', args: [`${draft.address}`] });
  const inflation = number(draft, 'inflation_rate');
  // Without a boost 40% of a stake counts, except in forks that make that a setting.
  const boost = draft.has('tokenless_production()')
    ? undefined
    : working && stake && div(mul(working, int(5)), mul(stake, int(2)));
  draft.token(token);
  draft.group('Staking', [
    field('reward_rate', 'Rewards', daily(weight && inflation && scaled(mul(inflation, weight), 18)), perDay(token), {
      note: "The token's inflation, times this week's weight of the gauge. Shared by all stakers, by their boosts.",
    }),
    field('weight', 'Gauge weight', scaled(weight, 18), PERCENT),
    field('killed', 'Shut down', other(draft, 'is_killed', 'bool'), { format: 'Flag' }),
  ]);
  draft.group('Yours', [
    field('claimable', 'Claimable', minted, inToken(token), {
      note: 'Claimed from the minter, and not from the gauge.',
    }),
    field(
      'boost',
      'Boost',
      boost,
      { format: 'Number', suffix: '×' },
      { note: 'Your working balance over 40% of your stake.' },
    ),
  ]);
}

function addOtherRewards(draft: SchemaDraft): void {
  const list = getterOf(
    draft,
    `reward_tokens rewardTokens${draft.has('rewardsListLength()') ? ' rewards' : ''}`,
    'uint256',
    /^address$/,
  );
  const data = ['reward_data', 'rewardData'].map((name) => `${name}(address)`).find((fn) => draft.has(fn));
  const part = (name: string, pattern: RegExp, token: Address): Expr | undefined => {
    const getter = getterOf(draft, name, 'address');
    return getter ? draft.own(getter, token) : data ? named(draft, data, pattern, token) : undefined;
  };
  const endOf = (token: Address): Expr | undefined => part('periodFinish', /^period_?finish$/i, token);
  const rateOf = (token: Address): Expr | undefined =>
    liveRate(draft, token, part('rewardRate', /^(reward)?rate$/i, token), endOf(token));
  const rows = listFrom(draft, list).map((id) => ({ id, label: symbolOf(draft, id) }));
  addTable(draft, { id: 'rewards', title: 'Rewards' }, rows, [
    { id: 'your_claim', label: 'You can claim', cell: ({ id }) => figure(claimable(draft, id), inToken(id)) },
    {
      id: 'rate',
      label: 'Per day',
      note: 'Shared by all stakers.',
      cell: ({ id }) => figure(daily(rateOf(id)), inToken(id)),
    },
    { id: 'end', label: 'Ends', cell: ({ id }) => figure(endOf(id), DATE) },
  ]);
}

function claimable(draft: SchemaDraft, token: Address): Expr | undefined {
  const fn = getterOf(draft, 'claimable_reward earned', 'address,address');
  if (!fn) return undefined;
  if (fn.startsWith('claimable') || namesPerson(draft, fn)) return draft.own(fn, ACCOUNT, token);
  return namesPerson(draft, fn, 1) ? draft.own(fn, token, ACCOUNT) : undefined;
}
