import { expect, test } from 'vitest';
import { clockOf } from './live.ts';

test("a machine's fast clock lengthens no deadline on a live chain, and an idle local chain catches up", () => {
  const now = Math.floor(Date.now() / 1000);
  const snapshot = {
    block: { number: 1n, timestamp: BigInt(now - 7_200) },
    receivedAt: Date.now(),
    account: undefined,
    answers: {},
  };
  expect(Number(clockOf(snapshot, 8453)) - now).toBeLessThan(-7_190);
  expect(Number(clockOf(snapshot, 31337))).toBeGreaterThanOrEqual(now);
});
