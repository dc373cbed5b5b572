import { SANDBOX_CONTRACTS } from '../../src/chain/sandbox-contracts.ts';
import { linkTo, withRig } from '../support/rig.ts';
import { onScreen, timeKey, timeLink, waitFor } from '../support/screen.ts';
import { medianOf, repeat } from '../support/statistics.ts';
import { ms, printTable, range } from '../support/table.ts';
import { settle, trafficBetween } from '../support/traffic.ts';

/** The sandbox opens at 3,000 USDC per WETH. */
const QUOTE = '0.0333';
/** Confirm appears only once the simulation has passed. */
const FULL_REVIEW = onScreen('−100 USDC', `+${QUOTE}`, 'Approve 100 USDC', 'Swap 100 USDC for WETH', 'Confirm');

/** F8 to the full review of a swap that needs an approval, each time on a new page. */
export function review(): Promise<void> {
  return withRig({}, async (rig) => {
    const proxy = await rig.proxy(rig.sanctum);
    const runs = await repeat(async () => {
      const profile = await rig.newProfile();
      const page = await profile.newPage();
      await timeLink(page, linkTo(proxy, SANDBOX_CONTRACTS.v3Pool.address), onScreen('Live #'));
      await timeKey(page, '2', onScreen('You receive'));
      await page.keyboard.type('100');
      await waitFor(page, onScreen(QUOTE));
      await settle(proxy.log);
      const { from, to, elapsed } = await timeKey(page, 'F8', FULL_REVIEW);
      await profile.close();
      return { ...trafficBetween(proxy.log, from, to), elapsed };
    });
    const row = [
      'Swap with an approval, V3 pool',
      ms(medianOf(runs, 'elapsed')),
      range(runs.map(({ elapsed }) => elapsed)),
      String(medianOf(runs, 'requests')),
      String(medianOf(runs, 'roundTrips')),
    ];
    printTable('F8 to the full review', ['', 'Time', 'Range', 'Requests', 'Round trips'], [row]);
  });
}
