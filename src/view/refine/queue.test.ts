import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { type Priority, RefinementQueue, TICK_MS } from './queue.ts';

let started: string[];
let add: (priority: Priority, ...keys: string[]) => void;

beforeEach(() => {
  vi.useFakeTimers();
  const queue = new RefinementQueue();
  started = [];
  add = (priority, ...keys) => {
    for (const key of keys) queue.add(key, priority, () => started.push(key));
  };
});
afterEach(() => vi.useRealTimers());

test('starts five a tick, and keeps the fifth for an open view', () => {
  add('background', ...'abcdefghij');
  expect(started.join('')).toBe('abcd');
  add('open', 'X', 'Y');
  vi.advanceTimersByTime(TICK_MS - 1);
  expect(started.join('')).toBe('abcdX');
  vi.advanceTimersByTime(1);
  expect(started.join('')).toBe('abcdXYefg');
});

test('a waiting contract that is opened goes first, and once', () => {
  add('background', ...'abcdef');
  add('open', 'f');
  vi.runAllTimers();
  expect(started.join('')).toBe('abcdfe');
});

test('a flood of discoveries drops the oldest of them, and no open view', () => {
  add('open', ...'abcdef');
  add('background', ...Array.from({ length: 1_000 }, (_, index) => String(index)));
  vi.runAllTimers();
  expect(started).toHaveLength(105);
  expect(started).toEqual(expect.arrayContaining(['f', '999']));
});
