import { Hono } from 'hono';

const JSON_HEADERS = { 'content-type': 'application/json' };

/** Passes JSON-RPC bodies to the node and back untouched, so batches and errors are the node's own. */
export function rpcRoutes(nodeUrl: string): Hono {
  return new Hono().post('/', async (c) => {
    const body = await c.req.text();
    try {
      const reply = await fetch(nodeUrl, { method: 'POST', headers: JSON_HEADERS, body });
      return new Response(await reply.arrayBuffer(), { status: reply.status, headers: JSON_HEADERS });
    } catch {
      return c.json({ jsonrpc: '2.0', id: null, error: { code: -32603, message: 'The sandbox has stopped.' } }, 502);
    }
  });
}
