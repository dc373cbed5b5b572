// Figures whose scale differs between contracts of one shape.
import { expect, test } from 'vitest';
import { EIGHTEEN, type Imitation, NOW, openImitation, SIX, SUBJECT, token, USER } from '../../../test/imitation.ts';
import { shown, tabsOf } from '../../../test/shown.ts';

const E18 = 10n ** 18n;

test.each([
  ['in 18 decimals, as Beefy does', (E18 * 3n) / 2n, '1.50000 SIX per moo'],
  ["in the shares' decimals, as Harvest does", 1_500_000n, '1.50000 SIX per moo'],
  ['at a scale that its holdings do not bear out', 15n * 10n ** 11n, undefined],
])('an older vault states its price %s', async (_, price, text) => {
  const view = await openImitation({
    ...token('moo', 6, { [USER]: 2_000_000n }),
    'want() view returns (address)': SIX,
    'balance() view returns (uint256)': 3_000_000n,
    'getPricePerFullShare() view returns (uint256)': price,
  });
  expect(shown(view).share_price).toBe(text);
  expect(shown(view).worth).toBe(text && '3.00 SIX');
});

// A billionth for each period is e^0.031536 − 1 over a year of seconds, and e^0.002628 − 1 over one of blocks.
test.each([
  ['blocks on Ethereum', 1, 'accrualBlockNumber', 20_000_000n, '0.26%'],
  ['seconds, under the name of blocks', 999, 'accrualBlockNumber', NOW, '3.20%'],
  ['seconds', 1, 'accrualBlockTimestamp', NOW, '3.20%'],
  ['blocks of unknown length', 999, 'accrualBlockNumber', 20_000_000n, undefined],
])('a Compound market that counts %s', async (_, chainId, clock, accrued, apy) => {
  const market: Imitation = {
    ...token('cSIX', 8),
    ...Object.fromEntries(
      ['getCash', 'exchangeRateStored', 'totalBorrows'].map((name) => [`${name}() view returns (uint256)`, 1n]),
    ),
    [`${clock}() view returns (uint256)`]: accrued,
    'supplyRatePerBlock() view returns (uint256)': 10n ** 9n,
  };
  expect(shown(await openImitation(market, {}, { chainId })).supply_apy).toBe(apy);
});

test('a feed that has not moved for two days is stale', async () => {
  const view = await openImitation({
    'decimals() view returns (uint8)': 18,
    'description() view returns (string)': 'STETH / ETH',
    'latestRoundData() view returns (uint80, int256, uint256, uint256, uint80)': [
      1n,
      (E18 * 9_995n) / 10_000n,
      0n,
      NOW - 172_800n,
      1n,
    ],
  });
  expect(shown(view)).toMatchObject({ price: '0.9995 ETH per STETH', age: '2d', freshness: '! Stale' });
});

test("Compound's governor counts blocks, and numbers its proposals", async () => {
  const view = await openImitation(
    {
      'comp() view returns (address)': EIGHTEEN,
      'proposalCount() view returns (uint256)': 12n,
      'quorumVotes() view returns (uint256)': 400n * E18,
      'votingPeriod() view returns (uint256)': 7_200n,
      'state(uint256) view returns (uint8)': (id: bigint) => (id === 12n ? 1 : 7),
      'proposals(uint256) view returns (uint256 id, uint256 forVotes, uint256 againstVotes)': (id: bigint) => [
        id,
        id * E18,
        0n,
      ],
      'castVote(uint256 proposalId, uint8 support)': undefined,
      'event ProposalCreated(uint256 id, uint256 startBlock)': undefined,
    },
    { [EIGHTEEN]: { ...token('COMP', 18), 'getCurrentVotes(address) view returns (uint96)': 5n * E18 } },
  );
  expect(shown(view)).toMatchObject({
    quorum: '400.00 COMP',
    voting_period: '7,200 blocks',
    your_votes: '5.00 COMP',
    'proposals.12.state': 'Active',
    'proposals.11.state': 'Executed',
    'proposals.11.for': '11.00 COMP',
  });
  expect(view.schema.action_forms[0]?.params[1]?.default).toBeUndefined();
});

test('a bridge shows what it holds here, beside its own values', async () => {
  const view = await openImitation(
    {
      'token() view returns (address)': SIX,
      'messenger() view returns (address)': USER,
      'bridgeTo(uint256 destinationChainId, address to, uint256 amount)': undefined,
      'finalizeWithdrawal(address to, uint256 amount)': undefined,
    },
    { [SIX]: token('SIX', 6, { [SUBJECT]: 9_000_000n }) },
  );
  expect(view.schema.kind).toBe('bridge');
  expect(shown(view)).toMatchObject({ held: '9.00 SIX', held_native: '1.00 ETH', wallet: '0 SIX' });
  expect(tabsOf(view)).toEqual(['Bridge to']);
});
