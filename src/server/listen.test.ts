import { request } from 'node:http';
import { Hono } from 'hono';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Listener, listen, MAX_BODY_BYTES } from './listen.ts';

const app = new Hono().post('/', async (c) => c.text(await c.req.text()));
let listener: Listener;

beforeAll(async () => {
  listener = await listen({ app, port: 0 });
});
afterAll(() => listener.close());

/** fetch does not let its caller set Host. */
function statusOf(template: Record<string, string>, body = 'hello'): Promise<number | undefined> {
  const headers = Object.fromEntries(
    Object.entries(template).map(([name, value]) => [name, value.replace('PORT', String(listener.port))]),
  );
  return new Promise((resolve, reject) => {
    request(listener.url, { method: 'POST', headers, agent: false }, (response) =>
      resolve(response.resume().statusCode),
    )
      .on('error', reject)
      .end(body);
  });
}

test('a request reaches the app with its body', async () => {
  expect(await (await fetch(listener.url, { method: 'POST', body: 'hello' })).text()).toBe('hello');
});

test.each<[Record<string, string>, number]>([
  [{ origin: 'http://127.0.0.1:PORT' }, 200],
  [{ origin: 'http://localhost:PORT', host: 'localhost:PORT' }, 200],
  [{ 'transfer-encoding': 'chunked' }, 200],
  [{ origin: 'https://example.com' }, 403],
  [{ origin: 'http://localhost:1' }, 403],
  [{ origin: 'http://localhost.example.com:PORT' }, 403],
  [{ origin: 'null' }, 403],
  [{ host: 'example.com:PORT' }, 403],
  [{ host: 'localhost' }, 403],
])('headers %j get %i', async (headers, status) => {
  expect(await statusOf(headers)).toBe(status);
});

test('a large body is refused, with or without a stated length', async () => {
  expect(await statusOf({ 'content-length': String(MAX_BODY_BYTES + 1) })).toBe(413);
  expect(await statusOf({ 'transfer-encoding': 'chunked' }, 'x'.repeat(MAX_BODY_BYTES + 1))).toBe(413);
});

test('a busy port suggests --port', async () => {
  await expect(listen({ app, port: listener.port })).rejects.toMatchObject({
    code: 'port_in_use',
    message: `Port ${listener.port} is already in use. Stop the program that has it, or choose another with --port.`,
  });
});
