import { Hono } from 'hono';
import { stopAllChildren } from '../../sandbox/children.ts';
import { startSandbox } from '../../sandbox/sandbox.ts';
import { listen } from '../../server/listen.ts';
import { DEFAULT_SANDBOX_PORT } from '../../server/ports.ts';

export interface SandboxCommandOptions {
  port?: number;
  trader?: boolean;
}

interface Hosting {
  port: number;
  trader: boolean;
  /** Makes the whole app from the sandbox's routes. */
  mount(routes: Hono): Hono;
  onReady(url: string): void;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Serves the sandbox's JSON-RPC at `/`, beside its other routes, until the process is told to stop. */
export function runSandbox({ port = DEFAULT_SANDBOX_PORT, trader = true }: SandboxCommandOptions): Promise<void> {
  return hostSandbox({
    port,
    trader,
    mount: (routes) =>
      new Hono()
        .post('/', async (c) => routes.request('/rpc', { method: 'POST', body: await c.req.text() }))
        .route('/', routes),
    onReady: (url) => console.log(url),
  });
}

/** Runs the sandbox behind a listener. A stop signal ends the process with code 0; a failure rejects. */
export async function hostSandbox({ port, trader, mount, onReady }: Hosting): Promise<void> {
  // The port is taken first, so that a busy one is reported before a long build. Early requests wait for the chain.
  let serve: (app: Hono) => void;
  const ready = new Promise<Hono>((resolve) => {
    serve = resolve;
  });
  const listener = await listen({ port, app: { fetch: async (request) => (await ready).fetch(request) } });
  const signalled = new Promise<void>((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, () => resolve());
  });

  async function run(): Promise<never> {
    const sandbox = await startSandbox({ trader, onProgress: (message) => console.error(message) });
    try {
      serve(mount(sandbox.routes));
      onReady(listener.url);
      throw await sandbox.crashed;
    } finally {
      await sandbox.stop();
    }
  }

  try {
    await Promise.race([signalled, run()]);
  } finally {
    await Promise.all([listener.close(), stopAllChildren()]);
  }
  // A build may still be compiling or unpacking.
  process.exit(0);
}
