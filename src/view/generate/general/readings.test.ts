import { zeroAddress } from 'viem';
import { expect, test } from 'vitest';
import { EIGHTEEN, type Imitation, NOW, openImitation, SIX } from '../../../../test/imitation.ts';
import { shown } from '../../../../test/shown.ts';

function getters(values: Record<string, bigint | undefined>): Imitation {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [`${name}() view returns (uint256)`, value]));
}

test.each([
  ['lastHarvestTime', NOW, '2027-01-15 08:00:00 UTC'],
  ['lastBalance', NOW, '1,800,000,000'],
  ['saleEnd', 20_000_000n, '20,000,000'],
  ['cooldownPeriod', 604_800n, '7d'],
  ['withdrawalDelay', 21_600n, '6h'],
  ['withdrawalDelay', 50_400n, '50,400'],
  ['baseRatePerTimestamp', NOW, '1,800,000,000'],
  ['expiredAmount', NOW, '1,800,000,000'],
  ['oneTimeFee', NOW, '1,800,000,000'],
  ['currentPeriod', 12n, '12'],
  ['COOLDOWN_SECONDS', 90n, '1m 30s'],
  ['withdrawalFeeBps', 25n, '0.25%'],
  ['withdrawalFee', 25n, '25'],
  ['rewardRate', 10n ** 18n, '1,000,000,000,000,000,000'],
  ['dsr', 1_000_000_001_547_125_957_863_212_448n, '5.00% APY'],
  ['chainId', 42_161n, '42161'],
])('%s of %s reads as %s, and says why', async (name, value, text) => {
  const view = await openImitation(getters({ [name]: value }));
  expect(shown(view)[name]).toBe(text);
  expect(view.schema.display_fields[0]?.note).toMatch(/\w+\.$/);
});

test('a period is not read as seconds in a contract that counts blocks', async () => {
  const view = await openImitation(getters({ lockPeriod: 7_200n, startBlock: 1n }));
  expect(shown(view).lockPeriod).toBe('7,200');
});

test('an amount takes the token in its name only where both usual scales agree', async () => {
  const view = await openImitation({
    'teenToken() view returns (address)': EIGHTEEN,
    'sixToken() view returns (address)': SIX,
    ...getters({ totalTEENStaked: 3n * 10n ** 18n, totalSIXStaked: 3_000_000n }),
  });
  expect(view.schema.tokens.map(({ symbol }) => symbol).sort()).toEqual(['SIX', 'TEEN']);
  expect(shown(view)).toMatchObject({ totalTEENStaked: '3.00 TEEN', totalSIXStaked: '3,000,000' });
});

test('of more than twelve values, the constants, hashes, zeros and failures fold away', async () => {
  const counts = Object.fromEntries([...'abcdefghi'].map((letter) => [`${letter}Count`, 1n]));
  const view = await openImitation({
    ...getters({ ...counts, MAX_COUNT: 5n, aZero: 0n, aFailure: undefined }),
    'aRoot() view returns (bytes32)': `0x${'ab'.repeat(32)}`,
    'aKeeper() view returns (address)': zeroAddress,
  });
  const visible = view.schema.display_fields.filter((field) => field.prominence === 'primary');
  expect(visible.map(({ id }) => id)).toEqual(Object.keys(counts));
});
