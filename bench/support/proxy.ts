import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { Hono } from 'hono';
import type { Abi, Address } from 'viem';
import { type Listener, listen } from '../../src/server/listen.ts';
import { SANDBOX_PATH, staticRoutes } from '../../src/server/static.ts';
import type { Exchange } from './traffic.ts';

export const DELAY_MS = 100;

/** Has the browser abort every request to another origin. Intercepting them instead would turn its cache off. */
const OWN_ORIGIN_ONLY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'";

interface StaticFile {
  body: Uint8Array<ArrayBuffer>;
  status: number;
  headers: Headers;
}

export type Site = (path: string) => Promise<StaticFile>;

export interface ProxyOptions {
  site: Site;
  /** Where `sanctum` is listening. */
  upstream: string;
  /** A contract that Sourcify is to know, besides the sandbox's own. */
  verified?: { address: Address; abi: Abi; name: string };
}

export interface DelayingProxy extends Listener {
  log: readonly Exchange[];
}

/** A built app. Each file is compressed once, so that only a warm-up run pays for it. */
export function siteOf(directory: URL | string): Site {
  const routes = staticRoutes(directory);
  const files = new Map<string, StaticFile>();
  async function compress(path: string): Promise<StaticFile> {
    const response = await routes.request(path);
    const headers = new Headers(response.headers);
    headers.delete('content-length');
    headers.set('content-encoding', 'gzip');
    headers.append('content-security-policy', OWN_ORIGIN_ONLY);
    const file = { body: new Uint8Array(gzipSync(await response.arrayBuffer())), status: response.status, headers };
    files.set(path, file);
    return file;
  }
  return async (path) => files.get(path) ?? compress(path);
}

/** One origin that serves a site at once and the sandbox's routes late, and logs both. */
export async function startProxy({ site, upstream, verified }: ProxyOptions): Promise<DelayingProxy> {
  const log: Exchange[] = [];
  const app = new Hono()
    .use(`${SANDBOX_PATH}/*`, async (_, next) => {
      const exchange: Exchange = { kind: 'data', began: Date.now(), ended: Number.POSITIVE_INFINITY, bytes: 0 };
      log.push(exchange);
      await sleep(DELAY_MS);
      await next();
      exchange.ended = Date.now();
    })
    .get(`${SANDBOX_PATH}/sourcify/v2/contract/:chain/:address`, async (c, next) => {
      if (c.req.param('address').toLowerCase() !== verified?.address.toLowerCase()) return next();
      return c.json({ abi: verified.abi, compilation: { name: verified.name } });
    })
    .all(`${SANDBOX_PATH}/*`, async (c) => {
      const { pathname, search } = new URL(c.req.url);
      const headers = { 'content-type': 'application/json' };
      const body = c.req.method === 'POST' ? await c.req.text() : undefined;
      const reply = await fetch(upstream + pathname + search, { method: c.req.method, headers, body });
      return new Response(await reply.arrayBuffer(), { status: reply.status, headers });
    })
    .get('*', async (c) => {
      const began = Date.now();
      const { body, status, headers } = await site(c.req.path);
      const kind = /\.(js|wasm)$/.test(c.req.path) ? 'script' : 'asset';
      log.push({ kind, began, ended: Date.now(), bytes: body.length });
      return new Response(body, { status, headers: new Headers(headers) });
    });
  return { ...(await listen({ app, port: 0 })), log };
}
