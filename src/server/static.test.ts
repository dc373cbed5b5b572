import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { staticRoutes } from './static.ts';

let parent: string;
const get = (path: string) => staticRoutes(join(parent, 'app')).request(path);

beforeAll(async () => {
  parent = await mkdtemp(join(tmpdir(), 'sanctum-static-test-'));
  await mkdir(join(parent, 'app/assets'), { recursive: true });
  await writeFile(join(parent, 'app/index.html'), '<html><head><title>Sanctum</title></head></html>');
  await writeFile(join(parent, 'app/assets/main-1a2b.js'), 'start()');
  await writeFile(join(parent, 'app/icon.svg'), '<svg/>');
  await writeFile(join(parent, 'outside.txt'), 'private');
});
afterAll(() => rm(parent, { recursive: true }));

test.each(['/', '/index.html'])('%s says where the sandbox is', async (path) => {
  const response = await get(path);
  expect(await response.text()).toBe(
    '<html><head><meta name="sanctum-sandbox" content="/sandbox"><title>Sanctum</title></head></html>',
  );
  expect(response.headers.get('cache-control')).toBe('no-cache');
});

test('only assets that exist are cached for good', async () => {
  const script = await get('/assets/main-1a2b.js');
  expect(await script.text()).toBe('start()');
  expect(script.headers.get('content-type')).toContain('javascript');
  expect(script.headers.get('cache-control')).toContain('immutable');
  expect((await get('/icon.svg')).headers.get('cache-control')).toBe('no-cache');
  expect((await get('/assets/gone.js')).headers.get('cache-control')).toBe('no-cache');
});

test.each(['/missing', '/..%2Foutside.txt', '/assets/..%2F..%2Foutside.txt', '/%'])('%s is not found', async (path) => {
  expect((await get(path)).status).toBe(404);
});

test('a missing build says how to make one', () => {
  expect(() => staticRoutes(parent)).toThrow('npm run build');
});
