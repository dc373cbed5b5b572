import { type Browser, type BrowserContext, chromium } from '@playwright/test';
import type { Address } from 'viem';
import { launchOptions } from '../../e2e/browser.ts';
import { SANDBOX_PATH } from '../../src/server/static.ts';
import { withSandbox } from './command.ts';
import { type DelayingProxy, type ProxyOptions, type Site, siteOf, startProxy } from './proxy.ts';

/** 160 columns by 48 rows. */
const VIEWPORT = { width: 1446, height: 870 };
const APP_DIRECTORY = '../../dist/app/';

/** A fresh sandbox and browser, so that no part sees what another left. */
export interface Rig {
  browser: Browser;
  /** The chain without the delay, for setting up and for checking. */
  rpc: string;
  sanctum: Site;
  /** A new origin, closed with the rig. */
  proxy(site: Site, verified?: ProxyOptions['verified']): Promise<DelayingProxy>;
  /** A browser profile with nothing cached or stored. */
  newProfile(): Promise<BrowserContext>;
}

export function withRig({ trader }: { trader?: boolean }, use: (rig: Rig) => Promise<void>): Promise<void> {
  return withSandbox({ trader }, async (upstream) => {
    const browser = await chromium.launch(await launchOptions());
    const proxies: DelayingProxy[] = [];
    try {
      await use({
        browser,
        rpc: `${upstream}${SANDBOX_PATH}/rpc`,
        sanctum: siteOf(new URL(APP_DIRECTORY, import.meta.url)),
        async proxy(site, verified) {
          const proxy = await startProxy({ site, upstream, verified });
          proxies.push(proxy);
          return proxy;
        },
        newProfile: () => browser.newContext({ viewport: VIEWPORT }),
      });
    } finally {
      await browser.close();
      await Promise.all(proxies.map((proxy) => proxy.close()));
    }
  });
}

export function linkTo({ url }: DelayingProxy, address: Address): string {
  return `${url}/#/sandbox/${address}`;
}
