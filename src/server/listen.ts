import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { messageOf, SanctumError } from '../base/error.ts';
import { ownOriginOnly } from './guard.ts';

/** Far above any request that the app makes. */
export const MAX_BODY_BYTES = 2 * 1024 * 1024;

export interface ListenOptions {
  /** A Hono app, or anything else that answers requests. */
  app: { fetch(request: Request): Response | Promise<Response> };
  /** 0 takes any free port. */
  port: number;
}

export interface Listener {
  url: string;
  port: number;
  close(): Promise<void>;
}

/** Serves an app on 127.0.0.1, to its own pages and to programs but not to other websites. */
export async function listen({ app, port }: ListenOptions): Promise<Listener> {
  const server = createServer();
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (cause) {
    throw cannotListen(port, cause);
  }

  const bound = (server.address() as AddressInfo).port;
  const guarded = new Hono()
    .use(ownOriginOnly(bound))
    .use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: (c) => c.text('The request is too large.', 413) }))
    .all('*', (c) => app.fetch(c.req.raw));
  server.on('request', getRequestListener(guarded.fetch));

  return {
    url: `http://127.0.0.1:${bound}`,
    port: bound,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function cannotListen(port: number, cause: unknown): SanctumError {
  if ((cause as NodeJS.ErrnoException).code === 'EADDRINUSE') {
    const message = `Port ${port} is already in use. Stop the program that has it, or choose another with --port.`;
    return new SanctumError('port_in_use', message, { cause });
  }
  const message = `Cannot listen on port ${port} (${messageOf(cause)}). Choose another with --port.`;
  return new SanctumError('port_unavailable', message, { cause });
}
