import { setTimeout as sleep } from 'node:timers/promises';

/** One HTTP request, timed by the system clock, which the page also reads. */
export interface Exchange {
  /** Data is RPC and ABI look-ups. Script includes WebAssembly. */
  kind: 'data' | 'script' | 'asset';
  began: number;
  ended: number;
  /** Of a static file, gzipped. */
  bytes: number;
}

export interface Traffic {
  /** From the start of the span to the first data request. */
  firstRequest: number;
  requests: number;
  roundTrips: number;
  scriptBytes: number;
}

const QUIET_MS = 300;
const MAX_SETTLING_MS = 5_000;

export function trafficBetween(log: readonly Exchange[], from: number, to: number): Traffic {
  const within = log.filter(({ began }) => began >= from && began <= to);
  const data = within.filter(({ kind }) => kind === 'data');
  return {
    firstRequest: (data[0]?.began ?? Number.NaN) - from,
    requests: data.length,
    roundTrips: longestChain(data.filter(({ ended }) => ended <= to)),
    scriptBytes: within.reduce((sum, { kind, bytes }) => sum + (kind === 'script' ? bytes : 0), 0),
  };
}

/** The most requests of which each began after the one before was answered. */
function longestChain(exchanges: readonly Exchange[]): number {
  let length = 0;
  let answered = 0;
  for (const { began, ended } of exchanges.toSorted((a, b) => a.ended - b.ended)) {
    if (began >= answered) [length, answered] = [length + 1, ended];
  }
  return length;
}

/** Waits for a page to finish what it put off until after its first values. */
export async function settle(log: readonly Exchange[]): Promise<void> {
  const began = Date.now();
  const isBusy = (): boolean => Date.now() - began < QUIET_MS || log.some(({ ended }) => ended > Date.now() - QUIET_MS);
  while (isBusy() && Date.now() - began < MAX_SETTLING_MS) await sleep(25);
}
