import type { MiddlewareHandler } from 'hono';

/**
 * Any website can send requests to loopback. Origin gives away one that asks directly, and Host one that has pointed
 * its own name at 127.0.0.1. Programs other than browsers send no Origin.
 */
export function ownOriginOnly(port: number): MiddlewareHandler {
  // URL drops port 80, as browsers do.
  const own = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`));
  return async (c, next) => {
    const host = c.req.header('host')?.toLowerCase();
    const origin = c.req.header('origin');
    if (!own.some((url) => url.host === host)) return c.text('Sanctum answers only as localhost or 127.0.0.1.', 403);
    if (origin !== undefined && !own.some((url) => url.origin === origin)) {
      return c.text('Sanctum does not answer other websites.', 403);
    }
    return next();
  };
}
