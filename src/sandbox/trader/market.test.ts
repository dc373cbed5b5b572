import { expect, test } from 'vitest';
import { advance, OPENING_MARKET, type Random } from './market.ts';

function seeded(seed: number): Random {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

test('a week of rounds moves ether by more than 0.5% but never by 2%', () => {
  const random = seeded(7);
  let market = OPENING_MARKET;
  let farthest = 0;
  while (market.round < 7 * 43_200) {
    market = advance(market, random);
    farthest = Math.max(farthest, Math.abs(market.ether));
  }
  expect(farthest).toBeGreaterThan(0.005);
  expect(farthest).toBeLessThan(0.02);
});

test('a random draw of zero is no shock, and leaves only the pull towards the start', () => {
  expect(advance({ round: 4, ether: 0.1, tether: 0 }, () => 0)).toMatchObject({ round: 5, ether: 0.0995, tether: 0 });
});
