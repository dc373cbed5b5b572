import { inspect } from 'node:util';
import { afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { type ModelServer, type Reply, startModel } from '../../e2e/support/model.ts';
import { askModel, testModel } from './client.ts';
import type { Model } from './model.ts';

const KEY = 'sk-secret-in-header';
const QUERY = '?token=secret-in-url';
const QUESTION = { system: 'Be brief.', prompt: 'Hello', maxTokens: 50 };

let server: ModelServer;
// Loading the SDK can take longer than a test may.
beforeAll(() => import('./generate.ts'), 60_000);
beforeEach(async () => {
  server = await startModel();
});
afterEach(() => server.close());

test('Anthropic gets a Messages request that a browser may send', async () => {
  await askModel({ provider: 'anthropic', url: server.url, key: KEY, name: 'claude-haiku-4-5' }, QUESTION);
  const [request] = server.requests;
  expect(request).toMatchObject({
    path: '/v1/messages',
    headers: {
      'x-api-key': KEY,
      'anthropic-version': '2023-06-01',
      'anthropic-dangerous-direct-browser-access': 'true',
    },
  });
  expect(JSON.parse(request!.body)).toEqual({
    model: 'claude-haiku-4-5',
    max_tokens: 50,
    system: [{ type: 'text', text: 'Be brief.' }],
    messages: [{ role: 'user', content: [{ type: 'text', text: 'Hello' }] }],
  });
});

test('an OpenAI-compatible endpoint gets a chat completion, with a key only if there is one', async () => {
  const model: Model = { provider: 'openai-compatible', url: `${server.url}/${QUERY}`, key: KEY, name: 'llama3.2' };
  await askModel(model, QUESTION);
  await testModel({ ...model, key: '' });
  const [keyed, open] = server.requests;
  expect(keyed).toMatchObject({ path: `/v1/chat/completions${QUERY}`, headers: { authorization: `Bearer ${KEY}` } });
  expect(JSON.parse(keyed!.body)).toEqual({
    model: 'llama3.2',
    max_tokens: 50,
    messages: [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'Hello' },
    ],
  });
  expect(open?.headers.authorization).toBeUndefined();
});

describe.each(['anthropic', 'openai-compatible'] as const)('%s', (provider) => {
  const ask = (timeLimitMs?: number): Promise<string> =>
    askModel({ provider, url: server.url + QUERY, key: KEY, name: 'claude-haiku-4-5' }, QUESTION, timeLimitMs);

  async function failureCode(timeLimitMs?: number): Promise<string> {
    const error = await ask(timeLimitMs).catch((failure) => failure);
    expect(inspect(error, { depth: null })).not.toMatch(/secret|127\.0\.0\.1/);
    return error.code;
  }

  test('gives the reply’s text', async () => {
    server.reply = () => 'Grüße';
    expect(await ask()).toBe('Grüße');
  });

  test('tries again after a 429', async () => {
    server.reply = () => (server.requests.length === 1 ? { status: 429 } : 'Now');
    expect(await ask()).toBe('Now');
  });

  test.each<[string, Reply, string, number]>([
    ['a 401 that quotes the key', { status: 401, message: `Wrong key ${KEY}` }, 'model_refused', 1],
    ['a 404', { status: 404 }, 'model_not_found', 1],
    ['429 for good', { status: 429 }, 'model_busy', 3],
    ['500 for good', { status: 500 }, 'model_failed', 3],
    ['a web page', (response) => response.end(`<html>${KEY}</html>`), 'model_bad_reply', 1],
    ['JSON of another shape', (response) => response.end('{"choices":[]}'), 'model_bad_reply', 1],
    ['an empty reply', ' ', 'model_bad_reply', 1],
    ['a megabyte', 'x'.repeat(1_000_000), 'model_bad_reply', 1],
    ['a redirect', (response) => response.writeHead(307, { location: '/v1/other' }).end(), 'model_unreachable', 1],
    ['a dropped connection', (response) => response.destroy(), 'model_unreachable', 1],
  ])('fails on %s, and names no secret', async (_, reply, code, requests) => {
    server.reply = () => reply;
    expect(await failureCode()).toBe(code);
    expect(server.requests).toHaveLength(requests);
  });

  test('stops reading a reply that has no end', async () => {
    server.reply = () => (response) => response.write('x'.repeat(300_000));
    expect(await failureCode()).toBe('model_bad_reply');
  });

  test.each<[string, Reply]>([
    ['never starts', () => {}],
    ['stalls', (response) => response.write('{')],
  ])('gives up on a reply that %s', async (_, reply) => {
    server.reply = () => reply;
    expect(await failureCode(150)).toBe('model_timeout');
  });
});
