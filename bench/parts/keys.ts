import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { SANDBOX_CONTRACTS } from '../../src/chain/sandbox-contracts.ts';
import { overviewOf } from '../support/expected.ts';
import { linkTo, type Rig, withRig } from '../support/rig.ts';
import { onScreen, type Sight, timeKey, timeLink, waitFor, XTERM_ROWS } from '../support/screen.ts';
import { median, percentile } from '../support/statistics.ts';
import { ms, printTable, type Row } from '../support/table.ts';
import { deployTicker, TICKER_VALUES } from '../support/ticker.ts';
import { settle } from '../support/traffic.ts';

/** A key, and what only that key puts on the screen: a repaint for any other reason does not stop the clock. */
type Press = [key: string, effect: Sight];

const [COLUMNS, ROWS] = [160, 48];
const PRESSES = 60;
/** About a block a second, which is as often as the app refreshes. */
const PRESSES_PER_BLOCK = 12;

/** Key to screen, on a still view and on one whose values keep changing. */
export function keys(): Promise<void> {
  return withRig({}, async (rig) => {
    const rows = [...(await onPool(rig)), await onTicker(rig)];
    printTable(`Key to screen at ${COLUMNS}×${ROWS} (${PRESSES} presses each)`, ['', 'Median', 'p95'], rows);
  });
}

async function onPool(rig: Rig): Promise<Row[]> {
  const { address } = SANDBOX_CONTRACTS.v3Pool;
  const [proxy, overview] = [await rig.proxy(rig.sanctum), await overviewOf(rig.rpc, address)];
  const page = await open(rig, linkTo(proxy, address), overview);
  await settle(proxy.log);
  const moving = await timePresses(page, [
    ['ArrowRight', onScreen('▸ Liquidity')],
    ['ArrowLeft', onScreen('▸ Price')],
  ]);
  const switching = await timePresses(page, [
    ['5', onScreen('▎5 Contract', address)],
    ['1', onScreen('▎1 Overview', ...overview.texts)],
  ]);
  await page.close();
  return [rowOf('Moving the selection', moving), rowOf('Switching tabs', switching)];
}

async function onTicker(rig: Rig): Promise<Row> {
  const ticker = await deployTicker(rig.rpc);
  const proxy = await rig.proxy(rig.sanctum, ticker);
  const page = await open(rig, linkTo(proxy, ticker.address), onScreen('Live #'));
  await settle(proxy.log);
  // Unfolds the values past the first dozen.
  await page.keyboard.press('m');
  await waitFor(page, onScreen(...(await ticker.figures())));

  const presses: Press[] = [
    ['ArrowUp', onScreen('▸ Values')],
    ['ArrowDown', onScreen('▸ More')],
  ];
  const times = await timePresses(page, presses, async (index) => {
    if (index % PRESSES_PER_BLOCK !== 0) return;
    await waitFor(page, onScreen(...(await ticker.figures())));
    await ticker.tick();
    // The answer arrives, and its figures flash, among the presses that follow.
    await page.keyboard.press('F5');
  });
  await waitFor(page, onScreen(...(await ticker.figures())));
  return rowOf(`Moving the selection, ${TICKER_VALUES} values changing`, times);
}

async function open(rig: Rig, url: string, sight: Sight): Promise<Page> {
  const page = await (await rig.newProfile()).newPage();
  await timeLink(page, url, sight);
  const rows = await page.locator(`${XTERM_ROWS} > div`).allTextContents();
  if (rows.length !== ROWS || rows[0]?.length !== COLUMNS)
    throw new Error(`The terminal is ${rows[0]?.length}×${rows.length}, not ${COLUMNS}×${ROWS}.`);
  return page;
}

async function timePresses(page: Page, presses: Press[], before?: (index: number) => Promise<void>): Promise<number[]> {
  const times: number[] = [];
  while (times.length < PRESSES) {
    for (const [key, effect] of presses) {
      await before?.(times.length);
      // An uneven pause lands the keys all over the frame.
      await sleep(30 + ((times.length * 7) % 17));
      times.push((await timeKey(page, key, effect)).elapsed);
    }
  }
  return times;
}

function rowOf(name: string, times: readonly number[]): Row {
  return [name, ms(median(times), 1), ms(percentile(times, 0.95), 1)];
}
