import { type Address, numberToHex } from 'viem';
import { expect, test } from 'vitest';
import type { OpenedView } from '../view/open.ts';
import { type Find, interestOf, newFind, usedBy, withSighting } from './find.ts';
import { Generator } from './generator.ts';
import { MAX_WATCHED, Registry } from './registry.ts';
import { curiosityOf, passesGate, type Sighting, scoreOf } from './score.ts';

const HOUR = 3_600_000;
const addressOf = (index: number): Address => numberToHex(index, { size: 20 });
const pool = (index = 1, now = 0): Find =>
  newFind({ address: addressOf(index), name: 'A/B', via: 'factory', block: 1n, foundAt: now }, now);
const seen = (score: number, more: Partial<Sighting> = {}): Sighting => ({
  transaction: `0x${score}`,
  block: 1n,
  at: 0,
  score,
  isInteraction: true,
  ...more,
});

test.each([
  ['nothing', {}, 0],
  ["a stranger's small trade", { knownProtocol: true }, 0.3],
  ["a stranger's new pool", { knownProtocol: true, creation: true, heavyGas: true }, 0.5],
  ['a large trade', { knownProtocol: true, largeValue: true }, 0.7],
  ["a counterparty's trade", { knownProtocol: true, counterparty: true }, 0.7],
  ["the account's call", { own: true }, 0.7],
  ["the account's large trade", { own: true, knownProtocol: true, largeValue: true }, 1],
])('%s is scored', (_, holds, score) => {
  expect(scoreOf(holds)).toBe(score);
});

test('the gate needs a score over 0.6 and an interaction', () => {
  expect(passesGate([seen(scoreOf({ largeValue: true, heavyGas: true, creation: true }))], 0)).toBe(false);
  expect(passesGate([seen(0.61)], 0)).toBe(true);
  expect(passesGate([seen(1, { isInteraction: false })], 0)).toBe(false);
  expect(passesGate([seen(1, { isInteraction: false }), seen(0.3)], 0)).toBe(true);
});

test('a contract has the highest score of the last day', () => {
  const sightings = [seen(0.9), seen(0.3, { at: 20 * HOUR })];
  expect([21, 25, 45].map((hours) => curiosityOf(sightings, hours * HOUR))).toEqual([0.9, 0.3, 0]);
});

test('a flood of dull transactions neither grows a find nor hides its best one', () => {
  let find = withSighting(pool(), seen(0.9));
  for (let index = 0; index < 500; index++) find = withSighting(find, seen(0.3, { transaction: `0x${index}` }));
  expect(find.sightings.length).toBeLessThanOrEqual(6);
  expect(curiosityOf(find.sightings, 0)).toBe(0.9);
});

test('a transaction that is seen twice counts once, at its higher score', () => {
  const find = [0.3, 0.7, 0.3].reduce((one, score) => withSighting(one, seen(score, { transaction: '0x1' })), pool());
  expect(find).toMatchObject({ hits: 1, sightings: [{ score: 0.7 }] });
  expect(interestOf(find, 0)).toBeCloseTo(0.37);
});

test('an unused pool fades within three hours, and a counterparty lasts for days', async () => {
  const registry = new Registry();
  registry.put(pool(1));
  registry.put(usedBy(pool(2), addressOf(9), 0));
  const sizes = [];
  for (const hours of [2, 3, 95, 97]) sizes.push(await registry.prune(hours * HOUR).then(() => registry.finds.size));
  expect(sizes).toEqual([2, 1, 1, 0]);
});

test('a full registry drops the least interesting', async () => {
  const registry = new Registry();
  registry.put(usedBy(pool(0), addressOf(9), 0));
  for (let index = 1; index < MAX_WATCHED + 50; index++) registry.put(pool(index));
  await registry.prune(0);
  expect(registry.finds.size).toBe(MAX_WATCHED);
  expect([0, 50, 51].map((index) => registry.finds.has(addressOf(index)))).toEqual([true, false, true]);
});

test('views are made only past the gate, two at a time, and a failure is not tried again at once', async () => {
  const registry = new Registry();
  for (const index of [1, 2, 3]) registry.put(withSighting(pool(index), seen(0.7)));
  registry.put(withSighting(pool(4), seen(0.6)));
  const opened: Address[] = [];
  const views: OpenedView[] = [];
  const open = (address: Address): Promise<OpenedView> => Promise.reject(new Error(`${opened.push(address)}`));
  const generator = new Generator(registry, open, (view) => views.push(view));
  await Promise.all([generator.run(0), generator.run(0)]);
  expect(opened).toHaveLength(2);
  await generator.run(1);
  await generator.run(2);
  expect(opened.toSorted()).toEqual([1, 2, 3].map(addressOf));
  expect(views).toEqual([]);
});
