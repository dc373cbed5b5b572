import { setTimeout as sleep } from 'node:timers/promises';
import { Hono } from 'hono';
import { expect, test } from 'vitest';
import { createGate } from './gate.ts';

test('a task runs between the requests before it and those after it, even if it fails', async () => {
  const gate = createGate();
  const order: string[] = [];
  const app = new Hono().use(gate.middleware).get('/:name/:delay', async (c) => {
    await sleep(Number(c.req.param('delay')));
    order.push(c.req.param('name'));
    return c.text('');
  });
  await Promise.allSettled([
    app.request('/before/30'),
    gate.exclusively(async () => {
      order.push(await sleep(10, 'task'));
      throw new Error('failed');
    }),
    app.request('/after/0'),
  ]);
  expect(order).toEqual(['before', 'task', 'after']);
});
