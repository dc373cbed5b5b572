import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { createRpc } from './rpc.ts';

type Request = { id: number; params: [number] };
const KEY = 'abcdef0123456789abcdef';
const echo = ({ id, params }: Request) => ({ id, result: params[0] });

async function endpoint(reply: (body: Request | Request[]) => [status: number, body: unknown]) {
  const sizes: number[] = [];
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as Request | Request[];
    sizes.push([body].flat().length);
    const [status, answer] = reply(body);
    response.writeHead(status).end(typeof answer === 'string' ? answer : JSON.stringify(answer));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const rpc = createRpc(`http://127.0.0.1:${(server.address() as AddressInfo).port}/v2/${KEY}`);
  const askFor = (count: number) =>
    Promise.all(Array.from({ length: count }, (_, index) => rpc.request({ method: 'echo', params: [index] })));
  return { sizes, askFor };
}

test('requests in one tick share a batch, and reordered replies find their own', async () => {
  const { sizes, askFor } = await endpoint((body) => [200, (body as Request[]).map(echo).reverse()]);
  expect(await askFor(4)).toEqual([0, 1, 2, 3]);
  expect(sizes).toEqual([4]);
});

test.each<[string, number, (body: Request[]) => [number, unknown]]>([
  [
    'one error with HTTP 200',
    10,
    () => [200, { id: null, error: { code: -32014, message: 'maximum 10 calls in 1 batch' } }],
  ],
  [
    'an error for each with HTTP 500',
    3,
    (body) => [500, body.map(({ id }) => ({ id, error: { code: 31, message: 'Batch of more than 3 requests' } }))],
  ],
  ['HTTP 413', 1, () => [413, 'too large']],
])('a cap given as %s is learned once', async (_, cap, refuse) => {
  const { sizes, askFor } = await endpoint((body) =>
    !Array.isArray(body) ? [200, echo(body)] : body.length > cap ? refuse(body) : [200, body.map(echo)],
  );
  expect(await askFor(14)).toEqual([...Array(14).keys()]);
  sizes.length = 0;
  await askFor(14);
  expect(Math.max(...sizes)).toBe(cap);
});

test('a rate limit is not mistaken for a cap, and not hammered', async () => {
  const { sizes, askFor } = await endpoint(() => [429, { error: { code: -32005, message: 'slow down' } }]);
  await expect(askFor(8)).rejects.toThrow('slow down');
  expect(sizes).toEqual([8]);
});

test.each<[[number, unknown], RegExp]>([
  [[401, { error: { code: -32000, message: `invalid key ${KEY}` } }], /^invalid key …$/],
  [[403, { error: `no access for ${KEY}` }], /no access for …/],
  [[502, '<html>Bad gateway</html>'], /^The RPC endpoint answered HTTP 502\.$/],
  [[200, []], /left a request unanswered/],
])('a failure names its cause and never the key: %j', async (reply, message) => {
  await expect((await endpoint(() => reply)).askFor(1)).rejects.toThrow(message);
});

test.each<[string, (body: Request[]) => [number, unknown]]>([
  ['one error with HTTP 200', () => [200, { id: null, error: { code: -32016, message: 'over rate limit' } }]],
  [
    'an error for each',
    (body) => [200, body.map(({ id }) => ({ id, error: { code: 429, message: 'Too Many Requests' } }))],
  ],
  ['an outage', () => [503, { error: 'no healthy upstream' }]],
])('a busy endpoint that gives %s has refused neither the batch nor its requests', async (_, reply) => {
  const { sizes, askFor } = await endpoint((body) => reply(body as Request[]));
  for (const _round of [1, 2]) await expect(askFor(8)).rejects.toMatchObject({ code: 'rpc_unreachable' });
  expect(sizes).toEqual([8, 8]);
});

test("a contract's own rate limit is still a revert", async () => {
  const error = { code: 3, message: 'execution reverted: rate limit exceeded', data: '0x12345678' };
  const { askFor } = await endpoint((body) => [200, { id: (body as Request).id, error }]);
  await expect(askFor(1)).rejects.toMatchObject(error);
});
