import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { SanctumError } from '../base/error.ts';

/** Where the app finds the sandbox's routes. The page learns it from a meta tag, which a static host does not add. */
export const SANDBOX_PATH = '/sandbox';

/** Serves the built app from a directory. */
export function staticRoutes(directory: URL | string): Hono {
  const root = directory instanceof URL ? fileURLToPath(directory) : directory;
  const index = join(root, 'index.html');
  if (!existsSync(index)) throw new SanctumError('app_not_built', 'The app has not been built. Run `npm run build`.');

  return new Hono()
    .on('GET', ['/', '/index.html'], async (c) => {
      const page = await readFile(index, 'utf8');
      c.header('cache-control', 'no-cache');
      // A page that frames the app could trick its user into confirming a transaction.
      c.header('content-security-policy', "frame-ancestors 'self'");
      return c.html(page.replace(/<head(\s[^>]*)?>/i, `$&<meta name="sanctum-sandbox" content="${SANDBOX_PATH}">`));
    })
    .use(async (c, next) => {
      await next();
      // The name of a file in /assets holds the hash of its content.
      const immutable = c.res.ok && c.req.path.startsWith('/assets/');
      c.header('cache-control', immutable ? 'public, max-age=31536000, immutable' : 'no-cache');
    })
    .get('*', serveStatic({ root }));
}
