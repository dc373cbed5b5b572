import type { BrowserContext } from '@playwright/test';
import type { Address } from 'viem';
import { SANDBOX_CONTRACTS } from '../../src/chain/sandbox-contracts.ts';
import { overviewOf } from '../support/expected.ts';
import { peerPage, peerSite } from '../support/peer.ts';
import type { DelayingProxy } from '../support/proxy.ts';
import { linkTo, type Rig, withRig } from '../support/rig.ts';
import { type Sight, timeLink } from '../support/screen.ts';
import { medianOf, RUNS } from '../support/statistics.ts';
import { ms, printTable, type Row, range } from '../support/table.ts';
import { settle, type Traffic, trafficBetween } from '../support/traffic.ts';

type Visit = Traffic & { elapsed: number };

interface Subject {
  name: string;
  proxy: DelayingProxy;
  url: string;
  sight: Sight;
  hand?(profile: BrowserContext): Promise<void>;
  /** Sanctum marks local storage once it has begun to cache, a while after its first values. */
  stores?: boolean;
  first: Visit[];
  again: Visit[];
}

interface Comparison {
  ours: Subject;
  peer?: Subject;
}

const CONTRACTS: { name: string; address: Address; hasPeer?: boolean }[] = [
  { name: 'V2 pair', address: SANDBOX_CONTRACTS.v2Pair.address, hasPeer: true },
  { name: 'V3 pool', address: SANDBOX_CONTRACTS.v3Pool.address, hasPeer: true },
  { name: 'Aave pool', address: SANDBOX_CONTRACTS.aavePool.address },
  { name: 'Vault', address: SANDBOX_CONTRACTS.vault.address },
  { name: 'Token behind a proxy', address: SANDBOX_CONTRACTS.usdc.address },
  { name: 'Unverified vault', address: SANDBOX_CONTRACTS.unverifiedVault.address },
];

/** Link to values, on a first and on a return visit, beside the peer. */
export function load(): Promise<void> {
  return withRig({}, async (rig) => {
    const comparisons = await prepare(rig);
    const subjects = comparisons.flatMap(({ ours, peer }) => (peer ? [ours, peer] : [ours]));
    for (const subject of subjects.slice(0, 2)) await visitTwice(rig, subject);
    // Taking turns spreads any other load on the machine over both products.
    for (let run = 0; run < RUNS; run++) {
      for (const subject of subjects) {
        const [first, again] = await visitTwice(rig, subject);
        subject.first.push(first);
        subject.again.push(again);
      }
    }

    const head = ['', 'Values', 'Range', 'First request', 'Requests', 'Round trips', 'Script', 'Of the peer'];
    const browser = `Chromium ${rig.browser.version()}`;
    printTable(`Link to values, first visit (${browser})`, head, rowsOf(comparisons, 'first'));
    printTable("Link to values, return visit (against the peer's return visit)", head, rowsOf(comparisons, 'again'));
  });
}

async function prepare(rig: Rig): Promise<Comparison[]> {
  const site = await peerSite();
  const [proxy, peerProxy] = [await rig.proxy(rig.sanctum), site && (await rig.proxy(site))];
  const comparisons: Comparison[] = [];
  for (const { name, address, hasPeer } of CONTRACTS) {
    const sight = await overviewOf(rig.rpc, address);
    const page = hasPeer && peerProxy && { ...(await peerPage(rig.rpc, address)), proxy: peerProxy };
    comparisons.push({
      ours: { name, proxy, url: linkTo(proxy, address), sight, stores: true, first: [], again: [] },
      peer: page ? { ...page, name: `${name}, peer`, url: page.proxy.url, first: [], again: [] } : undefined,
    });
  }
  return comparisons;
}

/** The return visit is a new tab in the profile that the first visit left behind. */
async function visitTwice(rig: Rig, { proxy, url, sight, hand, stores }: Subject): Promise<[Visit, Visit]> {
  const profile = await rig.newProfile();
  await hand?.(profile);
  async function visit(stays: boolean): Promise<Visit> {
    const page = await profile.newPage();
    const { from, to, elapsed } = await timeLink(page, url, sight);
    if (stays && stores) await page.waitForFunction(() => localStorage.length > 0);
    if (stays) await settle(proxy.log);
    await page.close();
    return { ...trafficBetween(proxy.log, from, to), elapsed };
  }
  const visits: [Visit, Visit] = [await visit(true), await visit(false)];
  await profile.close();
  return visits;
}

function rowsOf(comparisons: readonly Comparison[], which: 'first' | 'again'): Row[] {
  const rowOf = ({ name, [which]: visits }: Subject): Row => [
    name,
    ms(medianOf(visits, 'elapsed')),
    range(visits.map(({ elapsed }) => elapsed)),
    ms(medianOf(visits, 'firstRequest')),
    String(medianOf(visits, 'requests')),
    String(medianOf(visits, 'roundTrips')),
    `${(medianOf(visits, 'scriptBytes') / 1000).toFixed(1)} kB`,
  ];
  return comparisons.flatMap(({ ours, peer }) => {
    if (!peer) return [rowOf(ours)];
    const ratio = medianOf(ours[which], 'elapsed') / medianOf(peer[which], 'elapsed');
    return [[...rowOf(ours), ratio.toFixed(2)], rowOf(peer)];
  });
}
