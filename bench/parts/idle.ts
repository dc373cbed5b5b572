import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { SANDBOX_CONTRACTS } from '../../src/chain/sandbox-contracts.ts';
import { peerPage, peerSite } from '../support/peer.ts';
import type { DelayingProxy } from '../support/proxy.ts';
import { linkTo, type Rig, withRig } from '../support/rig.ts';
import { onScreen, timeLink, XTERM_ROWS } from '../support/screen.ts';
import { median, RUNS } from '../support/statistics.ts';
import { openPlainTab } from '../support/tab.ts';
import { printTable, type Row } from '../support/table.ts';
import { type Exchange, settle } from '../support/traffic.ts';

const WINDOW_SECONDS = 20;
/** Requests closer together than this belong to one refresh. */
const REFRESH_GAP_MS = 1_000;
const POOL = SANDBOX_CONTRACTS.v3Pool.address;
const PRICE = /[\d,.]+(?=\sUSDC\sper\sWETH)/;
const ROWS_TEXT = `document.querySelector('${XTERM_ROWS}')?.textContent`;

interface Tab {
  proxy: DelayingProxy;
  /** A figure that every trade changes. */
  read(): Promise<string | undefined>;
}

/** Requests from pages that are left alone while the trader makes a block every two seconds. */
export function idle(): Promise<void> {
  return withRig({ trader: true }, async (rig) => {
    const groups = [
      { name: 'Sanctum', tabs: await openTabs(() => openSanctum(rig)), polls: true },
      { name: 'Sanctum, hidden tab', tabs: await openHiddenTabs(rig) },
      { name: 'Peer', tabs: await openPeerTabs(rig) },
    ].filter(({ tabs }) => tabs.length > 0);
    const all: Tab[] = groups.flatMap(({ tabs }) => tabs);
    await Promise.all(all.map(({ proxy }) => settle(proxy.log)));

    const before = await Promise.all(all.map((tab) => tab.read()));
    const from = Date.now();
    await sleep(WINDOW_SECONDS * 1000);
    const after = await Promise.all(all.map((tab) => tab.read()));
    const followed = all.filter((_, index) => after[index] && after[index] !== before[index]);

    const rows = groups.map(({ name, tabs, polls }): Row => {
      const logs = tabs.map(({ proxy }) =>
        proxy.log.filter(({ kind, began }) => kind === 'data' && began >= from && began < from + WINDOW_SECONDS * 1000),
      );
      return [
        name,
        String((median(logs.map((log) => log.length)) * 60) / WINDOW_SECONDS),
        polls ? String(median(logs.flatMap(refreshSizes))) : '',
        `${tabs.filter((tab) => followed.includes(tab)).length} of ${tabs.length}`,
      ];
    });
    const head = ['', 'Requests a minute', 'For each refresh', 'Pages that followed the price'];
    printTable(`Idle on the V3 pool (${WINDOW_SECONDS} s, scaled to a minute)`, head, rows);
  });
}

async function openTabs<Opened extends Tab>(open: () => Promise<Opened>): Promise<Opened[]> {
  const tabs: Opened[] = [];
  while (tabs.length < RUNS) tabs.push(await open());
  return tabs;
}

async function openSanctum(rig: Rig): Promise<Tab> {
  const [proxy, page] = [await rig.proxy(rig.sanctum), await (await rig.newProfile()).newPage()];
  await timeLink(page, linkTo(proxy, POOL), onScreen('Live #', 'USDC per WETH'));
  return { proxy, read: async () => String(await page.evaluate(ROWS_TEXT)).match(PRICE)?.[0] };
}

async function openHiddenTabs(rig: Rig): Promise<Tab[]> {
  const browser = await rig.browser.newBrowserCDPSession();
  const tabs = await openTabs(async () => {
    const proxy = await rig.proxy(rig.sanctum);
    const { evaluate } = await openPlainTab(browser, linkTo(proxy, POOL));
    const read = async (): Promise<string | undefined> => String(await evaluate(ROWS_TEXT)).match(PRICE)?.[0];
    await expect.poll(read, { message: 'A tab never showed the price.', timeout: 20_000 }).toBeDefined();
    // Hidden any sooner, it would be quiet only because it had not finished starting.
    await settle(proxy.log);
    return { proxy, read, evaluate };
  });
  await openPlainTab(browser, 'about:blank');
  await sleep(500);
  const states = await Promise.all(tabs.map(({ evaluate }) => evaluate('document.visibilityState')));
  if (states.every((state) => state === 'hidden')) return tabs;
  console.log('\nThis browser does not hide its background tabs, so they are left out.');
  return [];
}

async function openPeerTabs(rig: Rig): Promise<Tab[]> {
  const site = await peerSite();
  if (!site) return [];
  const { hand } = await peerPage(rig.rpc, POOL);
  return openTabs(async () => {
    const [proxy, page] = [await rig.proxy(site), await (await rig.newProfile()).newPage()];
    await hand(page.context());
    await page.goto(proxy.url);
    // The square root of the price is the first member of slot0.
    const price = /slot0\D*\[0\]\D*(\d{20,})/;
    const values = page.locator('main', { hasText: price });
    await values.waitFor();
    return { proxy, read: async () => (await values.textContent())?.match(price)?.[1] };
  });
}

function refreshSizes(log: readonly Exchange[]): number[] {
  const starts = log.flatMap(({ began }, index) =>
    began - (log[index - 1]?.began ?? 0) > REFRESH_GAP_MS ? index : [],
  );
  return starts.map((start, index) => (starts[index + 1] ?? log.length) - start);
}
