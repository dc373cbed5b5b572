import { Hono } from 'hono';
import { DEFAULT_APP_PORT } from '../../server/ports.ts';
import { SANDBOX_PATH, staticRoutes } from '../../server/static.ts';
import { hostSandbox } from './sandbox.ts';

export interface AppCommandOptions {
  port?: number;
  /** Whether to open the user's browser. */
  open?: boolean;
  trader?: boolean;
}

/** From the bundle in dist/cli. Held in a constant so that Vite does not take the URL below for an asset. */
const APP_DIRECTORY = '../app/';

/** Serves the app with the sandbox until the process is told to stop. */
export async function runApp({
  port = DEFAULT_APP_PORT,
  open = true,
  trader = true,
}: AppCommandOptions): Promise<void> {
  const pages = staticRoutes(new URL(APP_DIRECTORY, import.meta.url));
  await hostSandbox({
    port,
    trader,
    mount: (routes) => new Hono().route(SANDBOX_PATH, routes).route('/', pages),
    onReady(url) {
      console.log(url);
      if (open) openBrowser(url).catch(() => console.error('Could not open a browser. Open the address yourself.'));
    },
  });
}

async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import('open');
  const opener = await open(url);
  await new Promise((resolve, reject) => opener.once('exit', resolve).once('error', reject));
}
